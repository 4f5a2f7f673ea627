import { attributeSchemas } from '../../server/debugging/attributes';
import { debugType } from '../../server/debugging/protocol';
import { qualify, type Commands } from '../platform/declarations';

export const threadsView = qualify('gpuThreads');
const debugging = `debugType == ${debugType} && inDebugMode`;
const stopped = `debugType == ${debugType} && debugState == stopped`;

export const commands = {
  debugSample: { title: 'Debug Sample', icon: '$(debug-alt)' },
  generateLaunch: { title: 'Generate launch.json' },
  attachToProcess: { title: 'Attach to Process' },
  openCoreDump: { title: 'Open Core Dump' },
  pickProcess: { title: 'Pick Process', palette: 'false' },
  changeFocus: { title: 'Change GPU Focus', icon: '$(target)', palette: stopped },
  breakInThread: { title: 'Break in This Thread Only', icon: '$(debug-breakpoint-conditional)' },
  evaluateAcrossWarp: { title: 'Evaluate Across Warp', icon: '$(symbol-array)', palette: stopped },
  viewAsImage: { title: 'View as Image', palette: stopped },
  viewAsTable: { title: 'View as Table', palette: stopped },
} satisfies Commands;

export const activationEvents = [`onDebugResolve:${debugType}`, `onDebugDynamicConfigurations:${debugType}`];

const item = (name: keyof typeof commands, when: string, group: string): object => ({
  command: qualify(name),
  when,
  group,
});
const inspecting = (when: string): object[] =>
  (['viewAsImage', 'viewAsTable', 'evaluateAcrossWarp'] as const).map((name, at) =>
    item(name, when, `debug_cuda@${at}`),
  );

const snippet = (label: string, request: string, attributes: object): object => ({
  label: `CUDA Workbench: ${label}`,
  body: { name: `CUDA: ${label}`, type: debugType, request, ...attributes },
});
const inFolder = (name: string): string => `^"\\\${workspaceFolder}/\${1:${name}}"`;

export const contributes = {
  breakpoints: ['cuda-cpp', 'cpp', 'c'].map((language) => ({ language })),
  debuggers: [
    {
      type: debugType,
      label: 'CUDA Workbench',
      languages: ['cuda-cpp', 'cuda-manifest'],
      program: './dist/debug.js',
      runtime: 'node',
      configurationAttributes: { launch: { properties: attributeSchemas }, attach: { properties: attributeSchemas } },
      configurationSnippets: [
        snippet('Build and debug', 'launch', { project: inFolder('project') }),
        snippet('Launch', 'launch', { program: inFolder('program'), args: [] }),
        snippet('Attach', 'attach', { processId: `^"\\\${command:${qualify('pickProcess')}}"` }),
        snippet('cuda-gdbserver', 'launch', {
          program: inFolder('program'),
          target: { host: 'localhost', port: 2345 },
        }),
        snippet('Core dump', 'launch', { coreDumpPath: inFolder('core') }),
      ],
    },
  ],
  views: { debug: [{ id: threadsView, name: 'GPU Threads', icon: '$(chip)', when: debugging }] },
  menus: {
    'editor/title/run': [
      item('debugSample', 'resourceExtname == .cu || resourceLangId == cuda-manifest', 'navigation@2'),
    ],
    'editor/context': [
      ...inspecting(stopped),
      item('breakInThread', `${debugging} && editorLangId == cuda-cpp`, 'debug_cuda@3'),
    ],
    'editor/lineNumber/context': [item('breakInThread', 'resourceLangId == cuda-cpp', 'debug_cuda')],
    'debug/variables/context': inspecting(stopped),
    'view/title': (['changeFocus', 'evaluateAcrossWarp'] as const).map((name) =>
      item(name, `view == ${threadsView}`, 'navigation'),
    ),
    'view/item/context': [item('breakInThread', `view == ${threadsView} && viewItem == lane`, 'inline')],
  },
};
