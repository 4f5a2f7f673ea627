import path from 'node:path';
import { entriesOf, isFile, stampOf } from '../files';
import { isImageName } from '../image/formats';
import { listProjectFiles } from '../project/sources';

/** The images of a project at one moment: absolute path → a stamp that every write changes. */
export type Snapshot = Map<string, string>;

/** Synchronous, so that it can be taken in the instant before a program starts. `named` may lie outside the folder. */
export function snapshotImages(folder: string, named: string[]): Snapshot {
  const imagesAmong = (names: string[]): string[] =>
    names.filter(isImageName).map((name) => path.resolve(folder, name));
  const listed = new Set(imagesAmong(listProjectFiles(folder)));
  const elsewhere = imagesAmong(named).filter((file) => !listed.has(file));
  const files = [...listed, ...elsewhere, ...elsewhere.flatMap(derivedFrom)];
  return new Map(files.filter(isFile).map((file) => [file, stampOf(file)]));
}

/** Many programs save their result beside their input, as `cat_blurred.pgm` for `cat.pgm`. */
function derivedFrom(input: string): string[] {
  const { dir, name: stem } = path.parse(input);
  return entriesOf(dir)
    .filter(({ name }) => name.startsWith(stem) && isImageName(name))
    .map(({ name }) => path.join(dir, name));
}

/** The files that are new in `after` or were written again, even with the same content. */
export function writtenBetween(before: Snapshot, after: Snapshot): string[] {
  return [...after].filter(([file, stamp]) => before.get(file) !== stamp).map(([file]) => file);
}
