import type * as vscode from 'vscode';

export function activateIntellisense(context: vscode.ExtensionContext): void {
  void context;
}
