import { UserError } from '../errors';

const maxSize = 16 * 1024 * 1024;
const maxDepth = 256;
/** No real file of the largest size has as many, and the tree of one that did would exhaust the memory. */
const maxElements = 1_000_000;

export function checkSize(size: number): void {
  if (size > maxSize) throw new UserError('The file is larger than 16 MB, the limit for XML.');
}

export function checkDepth(depth: number): void {
  if (depth > maxDepth)
    throw new UserError(`Elements are nested more than ${maxDepth} levels deep, the limit for XML.`);
}

const marks =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<\?[^]*?(?:\?>|$)|(<\/)|<(?!!)((?:[^<>"']+|"[^"<]*"|'[^'<]*'){0,1000})/g;

/** Counts tags before any parsing, because the parser's error recovery is slow on deep input. */
export function checkTags(text: string): void {
  let [depth, count] = [0, 0];
  for (const [, closing, tag] of text.matchAll(marks)) {
    if (closing && depth > 0) depth--;
    if (tag === undefined) continue;
    checkDepth(depth + 1);
    if (!tag.endsWith('/')) depth++;
    if (++count > maxElements) throw new UserError('The file has more than a million elements, the limit for XML.');
  }
}
