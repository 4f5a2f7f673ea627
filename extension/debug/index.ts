import type * as vscode from 'vscode';

export function activateDebug(context: vscode.ExtensionContext): void {
  void context;
}
