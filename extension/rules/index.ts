import type * as vscode from 'vscode';

export function activateRules(context: vscode.ExtensionContext): void {
  void context;
}
