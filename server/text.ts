import { getEncoding } from 'encoding-sniffer/sniffer';

/** The encoding that a byte order mark or an XML declaration names; otherwise UTF-8. */
export function encodingOf(bytes: Uint8Array): string {
  return getEncoding(bytes, { defaultEncoding: 'utf-8' });
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}
