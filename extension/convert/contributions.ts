import type { Commands } from '../platform/declarations';

export const commands = {
  createManifest: { title: 'Create Manifest' },
  exportCMakeLists: { title: 'Export CMakeLists.txt' },
  exportCompileCommands: { title: 'Export compile_commands.json' },
} satisfies Commands;
