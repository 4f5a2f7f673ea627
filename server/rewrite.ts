import fs from 'node:fs';
import iconv from 'iconv-lite';
import { UserError } from './errors';
import { isFile, replaceFile } from './files';
import { decodeText, encodingOf } from './text';

/** Rewrites a text file, which need not exist, in its own encoding. Gives whether it changed. */
export async function rewriteFile(file: string, update: (text: string) => Promise<string> | string): Promise<boolean> {
  const bytes = isFile(file) ? fs.readFileSync(file) : Buffer.alloc(0);
  const before = decodeText(bytes);
  const after = await update(before);
  if (after === before) return false;
  const encoding = encodingOf(bytes);
  const encode = (text: string, addBOM: boolean): Uint8Array => iconv.encode(text, encoding, { addBOM });
  const addBOM = [false, true].find((marked) => bytes.equals(encode(before, marked)));
  if (addBOM === undefined)
    throw new UserError(`${file} is not valid ${encoding}, so it was left unchanged. Save it as UTF-8.`);
  const written = encode(after, addBOM);
  if (decodeText(written) !== after) {
    throw new UserError(`${file} was left unchanged, since ${encoding} cannot hold the new text. Save it as UTF-8.`);
  }
  replaceFile(file, written);
  return true;
}
