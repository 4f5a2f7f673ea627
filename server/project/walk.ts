import fs from 'node:fs';
import path from 'node:path';
import { entriesOf, isFile, isFolder, isInside } from '../files';

export const manifestName = 'NsightEclipse.xml';

/** Whether a folder's content is never the user's own source. CMake leaves .cu files in its build trees. */
export function isIgnoredName(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === 'CMakeFiles';
}

/**
 * Visits `root` and the folders below it, with the names of their files, until `visit` says false. Hidden and build
 * folders are left out. A link to a folder is followed once, unless it leads back into the tree or above it.
 */
export function walkFolders(root: string, visit: (folder: string, files: string[]) => boolean): void {
  const trees = isFolder(root) ? [fs.realpathSync(root)] : [];
  const entersNewTree = (link: string): boolean => {
    const real = isFolder(link) && fs.realpathSync(link);
    if (!real || trees.some((tree) => isInside(tree, real) || isInside(real, tree))) return false;
    trees.push(real);
    return true;
  };
  const enter = (folder: string): void => {
    const entries = entriesOf(folder).filter(({ name }) => !isIgnoredName(name));
    const files = entries
      .filter((entry) => entry.isFile() || (entry.isSymbolicLink() && isFile(path.join(folder, entry.name))))
      .map(({ name }) => name);
    const isBuildTree =
      files.includes('CMakeCache.txt') && !files.includes('CMakeLists.txt') && !files.includes(manifestName);
    if ((folder !== root && isBuildTree) || !visit(folder, files)) return;
    for (const entry of entries) {
      const child = path.join(folder, entry.name);
      if (entry.isDirectory() || (entry.isSymbolicLink() && entersNewTree(child))) enter(child);
    }
  };
  enter(root);
}
