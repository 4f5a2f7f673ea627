import { statSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { imageExtensions } from '../image/formats';

/** The images of a folder at one moment: absolute path → a stamp that every write changes. */
export type Snapshot = Map<string, string>;

const images = `*.{${imageExtensions.join(',')}}`;
const places = [images, `data/**/${images}`, `{out,output,outputs,result,results}/**/${images}`];

/** Synchronous, so that it can be taken in the instant before a program starts. */
export function snapshotImages(folder: string, named: string[] = []): Snapshot {
  const found = globSync(places, { cwd: folder, caseSensitiveMatch: false, expandDirectories: false });
  const snapshot: Snapshot = new Map();
  for (const name of [...found, ...named]) {
    const file = path.resolve(folder, name);
    try {
      const stats = statSync(file, { bigint: true });
      if (stats.isFile()) snapshot.set(file, `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}`);
    } catch {
      // A name that leads to no file, whatever the reason, is no image.
    }
  }
  return snapshot;
}

/** The files that are new in `after` or were written again, even with the same content. */
export function writtenBetween(before: Snapshot, after: Snapshot): string[] {
  return [...after].filter(([file, stamp]) => before.get(file) !== stamp).map(([file]) => file);
}
