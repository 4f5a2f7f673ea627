import type * as vscode from 'vscode';

export function activateImages(context: vscode.ExtensionContext): void {
  void context;
}
