import * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import { registerCommands } from '../platform/commands';
import { onProject } from '../workspace/active';
import { onDidChangeProjects, refreshProjects, searchedProjects } from '../workspace/projects';
import { commands } from './contributions';
import type * as Items from './items';
import { addTestProfile, testController, type TestProfile } from './profiles';

const plainRun: TestProfile = {
  label: 'Run',
  isDefault: true,
  run: async (test, build, options) => (await import('../../server/testing/run')).runProgram(test, build, options),
};

const debugRun: TestProfile = {
  label: 'Debug',
  kind: vscode.TestRunProfileKind.Debug,
  isDefault: true,
  overrides: { configuration: 'debug' },
  run: async (test, _, { signal }, testRun) => (await import('./debugging')).debugTest(test, testRun, signal),
};

export function activateTesting(context: vscode.ExtensionContext): void {
  const controller = testController();
  /** Loaded once tests are first wanted. */
  let items: typeof Items | undefined;
  const discover = async (): Promise<void> => {
    [items] = await Promise.all([import('./items'), searchedProjects()]);
    items.syncItems(controller);
  };
  controller.resolveHandler = discover;
  controller.refreshHandler = () => refreshProjects().then(discover);
  const runProfile = addTestProfile(plainRun);
  addTestProfile(debugRun);
  const showInGutter = (document: vscode.TextDocument): void => {
    if (document.languageId !== 'cuda-manifest') return;
    if (items) items.placeItems(document);
    else void discover();
  };
  context.subscriptions.push(
    controller,
    onDidChangeProjects(() => items?.syncItems(controller)),
    vscode.workspace.onDidOpenTextDocument(showInGutter),
  );
  // A manifest that was open at the start is found after activation.
  setTimeout(() => vscode.workspace.textDocuments.forEach(showInGutter));
  registerCommands(context, commands, {
    testSample: onProject(async (project) => {
      await discover();
      const item = items?.itemOf(project);
      if (!item) {
        const cause =
          project.type === 'exe' ? 'is outside the workspace. Open its folder' : 'is a library. Add a program';
        throw new UserError(`${project.name} ${cause} to test it.`);
      }
      const request = new vscode.TestRunRequest([item], [], runProfile, false, false);
      await (await import('./run')).runRequest(controller, plainRun, request);
    }),
    compareTestImages: async (file: string, reference: string) =>
      (await import('../images/panels')).openComparison(
        context.extensionUri,
        vscode.Uri.file(file),
        vscode.Uri.file(reference),
      ),
  });
}
