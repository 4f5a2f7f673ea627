import { createHash } from 'node:crypto';

/** A short name for a JSON value, and for any long texts that go with it. */
export function digest(value: unknown, ...texts: string[]): string {
  const hash = createHash('sha1').update(JSON.stringify(value));
  for (const text of texts) hash.update('\0').update(text);
  return hash.digest('hex');
}
