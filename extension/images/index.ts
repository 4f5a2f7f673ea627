import * as vscode from 'vscode';
import { registerCommands } from '../platform/commands';
import { commands, editorType } from './contributions';

export function activateImages(context: vscode.ExtensionContext): void {
  const { extensionUri } = context;
  const editor: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    async resolveCustomEditor({ uri }, panel) {
      const [{ attachViewer }, { fileSource }] = await Promise.all([import('./viewer'), import('./sources')]);
      attachViewer(panel, extensionUri).show([{ sources: [fileSource(uri)] }]);
    },
  };
  context.subscriptions.push(
    vscode.window.registerCustomEditorProvider(editorType, editor, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
  );
  registerCommands(context, commands, {
    compareImages: async (clicked?: vscode.Uri, selected?: unknown) =>
      (await import('./choosing')).compareImages(extensionUri, clicked, selected),
  });
}
