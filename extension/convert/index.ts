import type * as vscode from 'vscode';

export function activateConvert(context: vscode.ExtensionContext): void {
  void context;
}
