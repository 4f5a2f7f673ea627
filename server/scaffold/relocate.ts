import path from 'node:path';
import { isInside, withSlashes } from '../files';
import { addEntries, elementText } from '../manifest/entries';
import { readManifest } from '../manifest/model';
import type { Project } from '../project/project';
import { applyEdits, removeElement, setText } from '../xml/edits';
import { parseXml } from '../xml/parse';
import { relativeFolders, upwardPaths } from './references';

/**
 * The manifest `text` for a copy of the project, in UTF-8. `moved` gives the new relative place of what was copied; entries
 * for anything else outside the folder are dropped. `ignored` are copied sources that must not be compiled.
 */
export function relocatedManifest(
  project: Project,
  text: string,
  moved: (target: string) => string | undefined,
  ignored: string[],
): Buffer {
  const { folder } = project;
  const document = parseXml(text);
  const { includePaths, libraryPaths, dataFiles, extraFiles, extraSources, whitepaper, flags, hostFlags, tests } =
    readManifest(document.root);
  const paths = [
    ...includePaths,
    ...libraryPaths,
    ...dataFiles,
    ...extraFiles,
    ...extraSources,
    ...(whitepaper ? [whitepaper] : []),
  ];
  const pathEdits = paths.flatMap((value) => {
    const [target] = relativeFolders(project, [withSlashes(value.text)]);
    if (!target || !value.text.includes('..')) return [];
    const now = isInside(folder, target) ? withSlashes(path.relative(folder, target)) || '.' : moved(target);
    if (now) return setText(document, value.element, now);
    // A build must fail for a source that is missing, and not go on without it.
    return extraSources.includes(value) ? [] : [removeElement(document, value.element)];
  });
  const wordEdits = [...flags, ...hostFlags, ...tests].flatMap(({ text, element }) => {
    const edits = upwardPaths(text, folder, withSlashes).flatMap(({ start, end, target }) => {
      const now = moved(target);
      return now ? [{ start, end, text: now }] : [];
    });
    return edits.length > 0 ? setText(document, element, applyEdits(text, edits)) : [];
  });
  const relocated = parseXml(applyEdits(document.text, [...pathEdits, ...wordEdits]));
  const additions =
    ignored.length > 0
      ? addEntries(
          relocated,
          'sources',
          ignored.map((file) => elementText('ignore', file)),
        )
      : [];
  return Buffer.from(
    applyEdits(relocated.text, additions).replace(/^(<\?xml[^>]*encoding\s*=\s*["'])[^"']*/, '$1UTF-8'),
  );
}
