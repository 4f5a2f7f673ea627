import path from 'node:path';
import type { Root } from '../../server/catalogue/groups';
import { isInside, withSlashes } from '../../server/files';
import type { Project } from '../../server/project/project';
import { localFolders } from './projects';

/** The workspace folders. Those that share a name go by their paths. */
export function workspaceRoots(): Root[] {
  const folders = localFolders();
  return folders.map(({ name, uri }) => ({
    name: folders.filter((other) => other.name === name).length > 1 ? uri.fsPath : name,
    folder: uri.fsPath,
  }));
}

/** Gives the shortest text that says where a project's folder is in this workspace. */
export function describePlaces(): (project: Project) => string {
  const roots = workspaceRoots().sort((a, b) => b.folder.length - a.folder.length);
  return ({ folder }) => {
    const root = roots.find((candidate) => isInside(candidate.folder, folder));
    if (!root) return folder;
    const relative = path.relative(root.folder, folder);
    return withSlashes(roots.length > 1 || !relative ? path.join(root.name, relative) : relative);
  };
}

/** Gives the place of each project whose name another one has too. */
export function describeNamesakes(projects: readonly Project[]): (project: Project) => string | undefined {
  const placeOf = describePlaces();
  const seen = new Set<string>();
  const shared = new Set(projects.map(({ name }) => name).filter((name) => seen.has(name) || !seen.add(name)));
  return (project) => (shared.has(project.name) ? placeOf(project) : undefined);
}
