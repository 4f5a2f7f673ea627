import path from 'node:path';
import { listfileName } from '../cmake/listfile';
import { createCMakeLoader } from '../cmake/projects';
import { UserError } from '../errors';
import { entriesOf, isFile, statOf } from '../files';
import { loadManifestProject } from './from-manifest';
import { inferLibrary, inferPrograms } from './infer/programs';
import type { Project } from './project';
import { resultsOf, searchIn } from './search';
import { compiles, isSource } from './sources';
import { ancestorsOf, manifestName } from './walk';

/** Every project in and below a folder, nested ones too. */
export function searchProjects(folder: string): Project[] {
  return resultsOf(searchIn(path.resolve(folder)));
}

/**
 * The projects that a path names: a project's folder, its manifest, its CMakeLists.txt (with `#target` for one of
 * several), one of its sources, or a folder to search.
 */
export function findProjects(place: string): Project[] {
  const absolute = path.resolve(place);
  const stat = statOf(absolute);
  if (stat?.isDirectory()) return projectsOfFolder(absolute);
  if (stat) return projectsOfFile(absolute);
  const [, file = '', target] = /^(.*)#([^#]+)$/.exec(absolute) ?? [];
  if (!statOf(file)) throw new UserError(`${place} does not exist.`);
  const all = findProjects(file);
  const named = all.filter(({ name }) => name === target);
  if (named.length > 0) return named;
  throw new UserError(`${file} has no target ${target}. It has: ${all.map(({ name }) => name).join(', ') || 'none'}.`);
}

/** What a manifest in this very folder, or else a CMakeLists.txt, describes. */
function describedIn(folder: string, loadCMake = createCMakeLoader()): Project[] | undefined {
  const manifest = path.join(folder, manifestName);
  return isFile(manifest) ? [loadManifestProject(manifest)] : loadCMake(folder);
}

function projectsOfFolder(folder: string): Project[] {
  const manifest = path.join(folder, manifestName);
  if (isFile(manifest)) return [loadManifestProject(manifest)];
  const found = searchProjects(folder);
  return found.length > 0
    ? found
    : entriesOf(folder).flatMap(({ name }) => inferLibrary(path.join(folder, name)) ?? []);
}

function projectsOfFile(file: string): Project[] {
  const folder = path.dirname(file);
  if (file.endsWith('.xml')) return [loadManifestProject(file)];
  if (path.basename(file) === listfileName) {
    const own = createCMakeLoader()(folder) ?? [];
    return own.length > 0 ? own : projectsOfFolder(folder);
  }
  const loadCMake = createCMakeLoader();
  const places = [folder, ...ancestorsOf(folder)];
  const described = places.flatMap((place) => describedIn(place, loadCMake) ?? []);
  const owners = described.filter((project) => compiles(project, file));
  if (owners.length > 0) return owners.filter((project) => project.folder === owners[0]?.folder);
  const around = described.filter((project) => project.folder === folder);
  // CMake may compile more than its text shows, and a manifest with errors lists no sources.
  if (around.some(({ cmake, sources, errors }) => errors.length > 0 || (cmake && sources.length === 0))) return around;
  const own = resultsOf(inferPrograms(folder, file));
  if (own.length > 0) return own;
  if (around.length > 0) return around;
  for (const place of [...places.slice(0, 3), path.join(folder, '../src')]) {
    const programs = resultsOf(inferPrograms(place));
    const users = programs.filter((project) => !isSource(file) || compiles(project, file));
    if (users.length > 0 && (isSource(file) || place === folder)) return users;
  }
  return [inferLibrary(file) ?? []].flat();
}

/** Reads a project again, as its files are now. */
export function reloadProject(project: Project): Project {
  const { kind, file, folder, cmake } = project;
  if (kind === 'manifest') return loadManifestProject(file);
  if (kind === 'cmake')
    return createCMakeLoader()(folder)?.find((now) => now.cmake?.target === cmake?.target) ?? project;
  return (
    resultsOf(inferPrograms(path.dirname(file), file))[0] ??
    (project.type === 'lib' ? inferLibrary(file) : undefined) ??
    project
  );
}
