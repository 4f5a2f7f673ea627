import { UserError } from '../errors';
import { decodeText, encodingOf } from '../text';

/** Replaces a file that held `before` with `text`, in the same encoding and with the same byte order mark. */
export async function rewriteText(file: string, before: Uint8Array, text: string): Promise<void> {
  const [{ default: iconv }, { default: writeFileAtomic }] = await Promise.all([
    import('iconv-lite'),
    import('write-file-atomic'),
  ]);
  const encoding = encodingOf(before);
  const addBOM = new TextDecoder(encoding, { ignoreBOM: true }).decode(before).startsWith('\ufeff');
  const encode = (content: string): Buffer => Buffer.from(iconv.encode(content, encoding, { addBOM }));
  const after = encode(text);
  if (!encode(decodeText(before)).equals(before) || decodeText(after) !== text) {
    throw new UserError(
      `The file was not changed: some of its characters are not valid ${encoding} and would be lost.`,
    );
  }
  await writeFileAtomic(file, after);
}
