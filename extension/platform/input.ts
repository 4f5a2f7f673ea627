import * as vscode from 'vscode';
import { messageOf } from '../../server/errors';
import { plainText } from './commands';

/** Asks for text until `read` takes it without throwing. What it throws is shown below the box. */
export function askText(
  options: vscode.InputBoxOptions,
  read: (text: string) => unknown,
): Thenable<string | undefined> {
  const validateInput = (text: string): string | undefined => {
    try {
      read(text);
      return undefined;
    } catch (error) {
      return plainText(messageOf(error));
    }
  };
  return vscode.window.showInputBox({ ...options, validateInput });
}
