import { TextDocument } from 'vscode-languageserver-textdocument';

/** Gives a function from an offset in `text` to its 1-based line and column. */
export function locator(text: string): (offset: number) => { line: number; column: number } {
  const document = TextDocument.create('', '', 0, text);
  return (offset) => {
    const { line, character } = document.positionAt(offset);
    return { line: line + 1, column: character + 1 };
  };
}

/** The white space before `offset` on its line, or undefined if something else stands there. */
export function indentationAt(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || text[start - 1] === '\n' || text[start - 1] === '\r' ? text.slice(start, offset) : undefined;
}
