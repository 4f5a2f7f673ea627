import { UserError } from '../errors';

const maxSize = 16 * 1024 * 1024;
const maxDepth = 256;

export function checkSize(size: number): void {
  if (size > maxSize) throw new UserError('The file is larger than 16 MB, the limit for XML.');
}

/** Counts tags before any parsing, because the parser's error recovery is slow on deep input. */
export function checkDepth(text: string): void {
  let depth = 0;
  const marks = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|(<\/|\/>)|(<)(?!!)/g;
  for (const [, closing, opening] of text.matchAll(marks)) {
    if (closing && depth > 0) depth--;
    if (opening && ++depth > maxDepth) {
      throw new UserError(`Elements are nested more than ${maxDepth} levels deep, the limit for XML.`);
    }
  }
}
