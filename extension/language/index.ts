import path from 'node:path';
import * as vscode from 'vscode';
import { registerCommands, showError } from '../platform/commands';
import { languageClient, languageIds, prepareClient } from './client';
import { commands } from './contributions';

export function activateLanguage(context: vscode.ExtensionContext): void {
  prepareClient(context);
  const startFor = ({ languageId }: vscode.TextDocument): void => {
    if (languageIds.includes(languageId)) setTimeout(() => void languageClient().catch(showError));
  };
  vscode.workspace.textDocuments.forEach(startFor);
  context.subscriptions.push(vscode.workspace.onDidOpenTextDocument(startFor));

  registerCommands(context, commands, {
    explainDiagnostic: (page: string = 'diagnostics.md', fragment: string = '') =>
      vscode.commands.executeCommand(
        'markdown.showPreviewToSide',
        vscode.Uri.joinPath(context.extensionUri, 'docs', path.basename(page)).with({ fragment }),
      ),
    fixAll: () => vscode.commands.executeCommand('editor.action.fixAll'),
  });
}
