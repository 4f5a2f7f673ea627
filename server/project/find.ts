import path from 'node:path';
import { UserError } from '../errors';
import { isFile, statOf } from '../files';
import { loadManifestProject } from './from-manifest';
import type { Project } from './project';
import { manifestName, walkFolders } from './walk';

/** The manifests in and below a folder. */
export function findManifests(folder: string): string[] {
  const found: string[] = [];
  walkFolders(folder, (current, files) => {
    if (files.includes(manifestName)) found.push(path.join(current, manifestName));
    return true;
  });
  return found;
}

/** Every project in and below a folder, nested ones too. */
export function searchProjects(folder: string): Project[] {
  return findManifests(folder).map(loadManifestProject);
}

/** The projects that a path names: a project's folder, its manifest or one of its sources, or a folder to search. */
export function findProjects(place: string): Project[] {
  const absolute = path.resolve(place);
  const stat = statOf(absolute);
  if (!stat) throw new UserError(`${place} does not exist.`);
  if (stat.isFile() && absolute.endsWith('.xml')) return [loadManifestProject(absolute)];
  const manifest = path.join(stat.isDirectory() ? absolute : path.dirname(absolute), manifestName);
  if (isFile(manifest)) return [loadManifestProject(manifest)];
  return stat.isDirectory() ? searchProjects(absolute) : [];
}

/** Reads a project again, as its files are now. */
export function reloadProject(project: Project): Project {
  return loadManifestProject(project.file);
}
