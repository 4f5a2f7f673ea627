import path from 'node:path';
import { withSlashes } from '../files';
import type { Project } from './project';
import { manifestName } from './walk';

/** How tasks.json and launch.json name a project: a path, relative to the workspace folder, that `findProjects` takes. */
export function projectReference(project: Project, workspaceFolder: string): string {
  const place = path.basename(project.file) === manifestName ? project.folder : projectId(project);
  return withSlashes(path.relative(workspaceFolder, place)) || '.';
}

/** Gives each project its name, followed by its place if another one has that name too. */
export function projectLabels(projects: readonly Project[], workspaceFolder: string): (project: Project) => string {
  const counts = new Map<string, number>();
  for (const { name } of projects) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (project) =>
    (counts.get(project.name) ?? 0) > 1
      ? `${project.name} (${projectReference(project, workspaceFolder)})`
      : project.name;
}

/** Tells projects apart, and stays the same when one is renamed. */
export function projectId({ file, cmake }: Project): string {
  return cmake?.sharesFile && cmake.target ? `${file}#${cmake.target}` : file;
}
