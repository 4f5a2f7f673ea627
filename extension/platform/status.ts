import * as vscode from 'vscode';
import { qualify } from './declarations';

/** The status bar's items, from left to right. */
const order = ['project', 'configuration', 'architecture', 'toolkit', 'build', 'debug', 'run', 'focus'] as const;

/** A hidden item, which runs `command` when clicked. */
export function createStatusItem(
  context: vscode.ExtensionContext,
  id: (typeof order)[number],
  name: string,
  command: string,
): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem(
    qualify(id),
    vscode.StatusBarAlignment.Left,
    4 - order.indexOf(id) / 10,
  );
  item.name = item.tooltip = `CUDA: ${name}`;
  item.command = qualify(command);
  context.subscriptions.push(item);
  return item;
}
