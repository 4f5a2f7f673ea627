import type * as vscode from 'vscode';
import { registerCommands } from '../platform/commands';
import { onProject } from '../workspace/active';
import { commands } from './contributions';

export function activateConvert(context: vscode.ExtensionContext): void {
  registerCommands(context, commands, {
    createManifest: onProject(async (project) => (await import('./actions')).writeManifest(project)),
    exportCMakeLists: onProject(async (project) => (await import('./actions')).writeCMakeLists(project)),
    exportCompileCommands: async () => (await import('./actions')).writeCompileCommands(),
  });
}
