import type { Commands } from '../platform/declarations';

export const commands = {
  newProject: { title: 'New Project', icon: '$(add)' },
  importSample: { title: 'Import Sample' },
} satisfies Commands;
