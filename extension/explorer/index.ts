import type * as vscode from 'vscode';

export function activateExplorer(context: vscode.ExtensionContext): void {
  void context;
}
