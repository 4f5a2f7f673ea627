import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, isFile, isFolder, isInside } from '../files';

export const manifestName = 'NsightEclipse.xml';

/** Whether a folder's content is never the user's own source. CMake leaves .cu files in its build trees. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === 'site-packages' || name === 'CMakeFiles';
}

/** The folders above one, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const above = path.dirname(folder);
  return above === folder ? [] : [above, ...ancestorsOf(above)];
}

export interface Listing {
  folder: string;
  /** Names only. */
  files: string[];
}

/**
 * `root` and the folders below it, each before its subfolders, less those that `accepts` refuses and all below them.
 * Hidden and build folders are left out. A link to a folder is followed once, unless it leads back into the tree or above it.
 */
export function* foldersIn(root: string, accepts?: (folder: string, files: string[]) => boolean): Generator<Listing> {
  const trees = isFolder(root) ? [fs.realpathSync(root)] : [];
  const entersNewTree = (link: string): boolean => {
    const real = isFolder(link) && fs.realpathSync(link);
    if (!real || trees.some((tree) => isInside(tree, real) || isInside(real, tree))) return false;
    trees.push(real);
    return true;
  };
  const waiting = [root];
  for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
    const entries = entriesOf(folder).filter(({ name }) => !isIgnoredName(name));
    const files: string[] = [];
    const subfolders: string[] = [];
    for (const entry of entries) {
      const child = entry.isFile() ? '' : path.join(folder, entry.name);
      if (entry.isFile() || (entry.isSymbolicLink() && isFile(child))) files.push(entry.name);
      else if (entry.isDirectory() || (entry.isSymbolicLink() && entersNewTree(child))) subfolders.push(child);
    }
    const isForeign =
      files.includes('pyvenv.cfg') ||
      entries.some(({ name }) => name === 'conda-meta') ||
      (files.includes('CMakeCache.txt') && !files.includes('CMakeLists.txt') && !files.includes(manifestName));
    if ((folder !== root && isForeign) || accepts?.(folder, files) === false) continue;
    yield { folder, files };
    for (const subfolder of subfolders.reverse()) waiting.push(subfolder);
  }
}

/** Visits the same folders, and none below one for which `visit` says false. */
export function walkFolders(root: string, visit: (folder: string, files: string[]) => boolean): void {
  Array.from(foldersIn(root, visit));
}
