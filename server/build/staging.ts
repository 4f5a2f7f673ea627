import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, isFile, replaceFile } from '../files';
import { buildFolderName } from './layout';
import type { Plan } from './types';

/*
 * Programs look for their PTX in the working directory, so a copy goes into the project's folder. A twin of that copy
 * stays in the build folder: a file that differs from its twin is the user's, and is neither replaced nor removed.
 */
export const twins = `${buildFolderName}/staged`;
const twinFolder = (folder: string): string => path.join(folder, twins);
const same = (a: string, b: string): boolean => isFile(a) && isFile(b) && fs.readFileSync(a).equals(fs.readFileSync(b));

/** Gives a note for each file that was in the way. */
export function stageFiles({ project: { folder }, staged }: Plan): string[] {
  return staged.flatMap((output) => {
    const name = path.basename(output);
    const [built, copy, twin] = [
      path.join(folder, output),
      path.join(folder, name),
      path.join(twinFolder(folder), name),
    ];
    if (same(built, copy)) return [];
    if (fs.existsSync(copy) && !same(copy, twin))
      return [`Kept your ${name}, so the program will not load the one just built. Delete it to change that.`];
    for (const file of [copy, twin]) replaceFile(file, fs.readFileSync(built));
    return [];
  });
}

export function unstageFiles(folder: string): void {
  for (const { name } of entriesOf(twinFolder(folder))) {
    const copy = path.join(folder, name);
    if (same(copy, path.join(twinFolder(folder), name))) fs.rmSync(copy);
  }
  fs.rmSync(twinFolder(folder), { recursive: true, force: true });
}
