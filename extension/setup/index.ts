import * as vscode from 'vscode';
import { checkSetup, formatSetup } from '../../server/toolchain/setup';
import { registerCommands } from '../platform/commands';
import { requireTrust } from '../platform/trust';
import { activeProject } from '../workspace/active';
import { forgetToolchains, scopeOf, toolchainFor } from '../workspace/choices';
import { commands } from './contributions';

const report = vscode.Uri.from({ scheme: 'cuda-setup', path: 'CUDA Setup' });

export function activateSetup(context: vscode.ExtensionContext): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provideTextDocumentContent = async (): Promise<string> =>
    `${formatSetup(await checkSetup(await toolchainFor(scopeOf(activeProject()))))}\n`;
  context.subscriptions.push(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(report.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
  );
  registerCommands(context, commands, {
    checkSetup: async () => {
      requireTrust('check the CUDA set-up');
      forgetToolchains();
      changed.fire(report);
      await vscode.window.showTextDocument(report);
    },
  });
}
