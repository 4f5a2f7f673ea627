import type * as vscode from 'vscode';

export function activateKernels(context: vscode.ExtensionContext): void {
  void context;
}
