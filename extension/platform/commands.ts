import * as vscode from 'vscode';
import { messageOf, UserError } from '../../server/errors';
import { qualify, type Commands } from './declarations';
import { log } from './log';

/** Registers a handler for every declared command. What a handler throws is shown to the user. */
export function registerCommands<Declared extends Commands>(
  context: vscode.ExtensionContext,
  declared: Declared,
  handlers: Record<keyof Declared, (...args: never[]) => unknown>,
): void {
  for (const name of Object.keys(declared) as (keyof Declared & string)[]) {
    const handle = async (...args: never[]): Promise<unknown> => {
      try {
        return await handlers[name](...args);
      } catch (error) {
        return showError(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(qualify(name), handle));
  }
}

export function showError(error: unknown): void {
  if (!(error instanceof UserError)) log().error(error instanceof Error ? error : messageOf(error));
  void vscode.window.showErrorMessage(plainText(messageOf(error)));
}

/** Notifications turn `[text](command:…)` into a link, and messages quote the workspace's text. */
export function plainText(message: string): string {
  return message.replaceAll('](', ']\u200b(');
}
