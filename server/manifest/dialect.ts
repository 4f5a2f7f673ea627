import { flatElements, flatManifest, nestedElements, nestedManifest } from '../../schemas/manifest';
import type { Vocabulary } from '../../schemas/vocabulary';
import type { XmlDocument } from '../xml/tree';

/** A file that mixes the dialects is in the one that it uses more. */
export function isFlat({ root, markup }: XmlDocument): boolean {
  const count = (names: ReadonlySet<string>): number =>
    new Set(root?.children.map(({ name }) => name).filter((name) => names.has(name))).size;
  return count(flatElements) > count(nestedElements) + Number(markup.some(({ kind }) => kind === 'doctype'));
}

export function vocabularyOf(document: XmlDocument): Vocabulary {
  return isFlat(document) ? flatManifest : nestedManifest;
}
