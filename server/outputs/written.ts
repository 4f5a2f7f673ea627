import path from 'node:path';
import { isFile, stampOf } from '../files';
import { isImageName } from '../image/formats';
import { listProjectFiles } from '../project/sources';

/** The images of a project at one moment: absolute path → a stamp that every write changes. */
export type Snapshot = Map<string, string>;

/** Synchronous, so that it can be taken in the instant before a program starts. `named` may lie outside the folder. */
export function snapshotImages(folder: string, named: string[]): Snapshot {
  const files = [...listProjectFiles(folder), ...named].filter(isImageName).map((name) => path.resolve(folder, name));
  return new Map(files.filter(isFile).map((file) => [file, stampOf(file)]));
}

/** The files that are new in `after` or were written again, even with the same content. */
export function writtenBetween(before: Snapshot, after: Snapshot): string[] {
  return [...after].filter(([file, stamp]) => before.get(file) !== stamp).map(([file]) => file);
}
