import type { Settings } from '../platform/declarations';

export const settings = {
  compileCommands: {
    type: 'string',
    default: 'auto',
    enum: ['auto', 'always', 'never'],
    scope: 'resource',
    markdownDescription:
      "When to keep a `compile_commands.json` for clangd in the workspace folder. `auto`: if the clangd extension is installed. Another tool's file is never touched.",
  },
} satisfies Settings;
