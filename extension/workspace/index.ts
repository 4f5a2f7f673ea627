import * as vscode from 'vscode';
import { registerCommands } from '../platform/commands';
import { activeProject, followEditor, onProject, pickProject, pinProject, unpinProject } from './active';
import { forgetOverriddenChoices, scopeOf } from './choices';
import { commands } from './contributions';
import { useMemory } from './memory';
import { pickArchitecture, pickConfiguration, pickToolkit } from './pickers';
import { onDidChangeProjects, watchProjects } from './projects';
import { createStatusBar } from './status';

export function activateWorkspace(context: vscode.ExtensionContext): void {
  useMemory(context.workspaceState);
  registerCommands(context, commands, {
    selectSample: async () => void (await pickProject()),
    pinSample: onProject(pinProject),
    unpinSample: () => {
      unpinProject();
      followEditor(vscode.window.activeTextEditor);
    },
    selectConfiguration: () => pickConfiguration(scopeOf(activeProject())),
    selectArchitecture: () => pickArchitecture(scopeOf(activeProject())),
    selectToolkit: () => pickToolkit(scopeOf(activeProject())),
  });
  const updateStatusBar = createStatusBar(context);
  // The search for projects is not part of activation.
  const start = setTimeout(() => {
    followEditor(vscode.window.activeTextEditor);
    updateStatusBar();
  });
  context.subscriptions.push(
    { dispose: () => clearTimeout(start) },
    watchProjects(),
    onDidChangeProjects(() => activeProject() ?? followEditor(vscode.window.activeTextEditor)),
    vscode.window.onDidChangeActiveTextEditor(followEditor),
    vscode.workspace.onDidChangeConfiguration(forgetOverriddenChoices),
  );
}
