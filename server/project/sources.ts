import path from 'node:path';
import { withSlashes } from '../files';
import type { Project } from './project';
import { manifestName, walkFolders } from './walk';

/** What `nvcc --keep` leaves beside the sources. */
const intermediate = /\.(cudafe\d\.(cpp|c|stub\.c)|fatbin\.c|reg\.c)$/;

export const isSource = (file: string): boolean => /\.(cu|cpp|cc|cxx|c)$/.test(file) && !intermediate.test(file);
export const isHeader = (file: string): boolean => /\.(cuh|h|hh|hpp|hxx|inl|inc)$/.test(file);
export const isCode = (file: string): boolean => isSource(file) || isHeader(file);
export const isCudaSource = (file: string): boolean => file.endsWith('.cu');

/** A manifest's path, with forward slashes and no `./`. */
export function normalizePath(text: string): string {
  return path.posix.normalize(withSlashes(text)).replace(/(?<=.)\/$/, '');
}

/** The files that belong to the project in `folder`, relative to it: not those of nested projects or build folders. */
export function listProjectFiles(folder: string): string[] {
  const found: string[] = [];
  walkFolders(folder, (current, files) => {
    if (current !== folder && files.includes(manifestName)) return false;
    const prefix = current === folder ? '' : `${withSlashes(path.relative(folder, current))}/`;
    for (const name of files) found.push(prefix + name);
    return true;
  });
  return found;
}

/**
 * Every source below the folder, plus `extra`, less `ignored`. An ignored entry is a file, a folder, or a bare name,
 * which matches in any subfolder.
 */
export function discoverSources(folder: string, extra: string[] = [], ignored: string[] = []): string[] {
  const patterns = ignored.map(normalizePath);
  const isIgnored = (source: string): boolean =>
    patterns.some(
      (pattern) => source === pattern || source.startsWith(`${pattern}/`) || path.posix.basename(source) === pattern,
    );
  const own = listProjectFiles(folder).filter((file) => isSource(file) && !isIgnored(file));
  return [...new Set([...own, ...extra.map(normalizePath).filter((source) => !patterns.includes(source))])];
}

/** `kernel` for `src/kernel.cu` and `kernel.o`. */
export const stemOf = (file: string): string => path.posix.parse(withSlashes(file)).name;

/** Whether a file, given by its absolute path, is one of a project's sources. */
export function compiles({ folder, sources, ptxSources, staticLibraries }: Project, file: string): boolean {
  const relative = withSlashes(path.relative(folder, file));
  return [sources, ptxSources, ...staticLibraries.map((library) => library.sources)].some((list) =>
    list.includes(relative),
  );
}
