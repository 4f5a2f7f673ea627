import * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import { registerCommands } from '../platform/commands';
import { onProject } from '../workspace/active';
import { onDidChangeProjects, refreshProjects, searchedProjects } from '../workspace/projects';
import { commands } from './contributions';
import { itemOf, placeItems, syncItems } from './items';
import { addTestProfile, testController, type TestProfile } from './profiles';

const plainRun: TestProfile = {
  label: 'Run',
  isDefault: true,
  run: async (test, build, options) => (await import('../../server/testing/run')).runProgram(test, build, options),
};

export function activateTesting(context: vscode.ExtensionContext): void {
  const controller = testController();
  let isWanted = false;
  const discover = async (): Promise<void> => {
    isWanted = true;
    await searchedProjects();
    syncItems(controller);
  };
  controller.resolveHandler = discover;
  controller.refreshHandler = () => refreshProjects().then(discover);
  const runProfile = addTestProfile(plainRun);
  const showInGutter = (document: vscode.TextDocument): void => {
    if (document.languageId !== 'cuda-manifest') return;
    if (isWanted) placeItems(document);
    else void discover();
  };
  context.subscriptions.push(
    controller,
    onDidChangeProjects(() => isWanted && syncItems(controller)),
    vscode.workspace.onDidOpenTextDocument(showInGutter),
  );
  registerCommands(context, commands, {
    testSample: onProject(async (project) => {
      await discover();
      const item = itemOf(project);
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
