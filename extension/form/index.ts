import type * as vscode from 'vscode';

export function activateForm(context: vscode.ExtensionContext): void {
  void context;
}
