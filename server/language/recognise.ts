import path from 'node:path';
import { UserError } from '../errors';
import { parseXml } from '../xml/parse';
import type { Language } from './language';
import { languages } from './languages';

/** Long enough for a licence in a comment before the root element. */
const headLength = 16 * 1024;

export function languageByName(file: string): Language | undefined {
  return languages.find((language) => language.matchesName(path.basename(file)));
}

export function languageByRoot(text: string): Language | undefined {
  try {
    const { root } = parseXml(text.slice(0, headLength));
    return root && languages.find((language) => language.matchesRoot(root));
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
