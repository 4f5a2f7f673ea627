import type * as vscode from 'vscode';

export function activateScaffold(context: vscode.ExtensionContext): void {
  void context;
}
