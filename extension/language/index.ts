import type * as vscode from 'vscode';

export function activateLanguage(context: vscode.ExtensionContext): void {
  void context;
}
