import type { Commands } from '../platform/declarations';

export const commands = {
  runSample: { title: 'Run Sample', icon: '$(play)' },
  setRunArguments: { title: 'Set Run Arguments' },
  setRunEnvironment: { title: 'Set Run Environment' },
} satisfies Commands;

export const contributes = {
  menus: {
    'editor/title/run': [
      {
        command: 'cudaWorkbench.runSample',
        when: 'resourceExtname == .cu || resourceLangId == cuda-manifest',
        group: 'navigation@1',
      },
    ],
  },
};
