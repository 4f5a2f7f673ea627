import * as vscode from 'vscode';
import { UserError } from '../../server/errors';

/** From the Variables view, a file's URI from the editor's menu, or the expression itself. */
export type ExpressionArgument = { variable: { name: string; evaluateName?: string } } | vscode.Uri | string;

function textAtCursor(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const { document, selection } = editor;
  const range = selection.isEmpty ? document.getWordRangeAtPosition(selection.active, /\w+((\.|->)\w+)*/) : selection;
  return range && document.getText(range).replace(/\s+/g, ' ').trim();
}

/** The expression that a command is about. Undefined if the user declines. */
export async function expressionFor(
  argument: ExpressionArgument | undefined,
  options: vscode.InputBoxOptions,
): Promise<string | undefined> {
  if (typeof argument === 'string') return argument;
  if (argument && 'variable' in argument) {
    const { name, evaluateName } = argument.variable;
    if (!evaluateName) throw new UserError(`${name} has no expression of its own. Use the variable that holds it.`);
    return evaluateName;
  }
  const value = textAtCursor();
  const isFromEditor = argument instanceof vscode.Uri;
  return (isFromEditor && value) || (await vscode.window.showInputBox({ ...options, value }))?.trim() || undefined;
}
