import type * as vscode from 'vscode';

export function activateTesting(context: vscode.ExtensionContext): void {
  void context;
}
