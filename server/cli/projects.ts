import { UserError } from '../errors';
import { findProjects } from '../project/find';
import type { Project } from '../project/project';
import { projectId } from '../project/reference';
import { UsageError } from './command';

/** The projects that the PATH arguments name, each once. */
export function projectsAt(paths: string[]): Project[] {
  if (paths.length === 0) throw new UsageError('Name a project or a folder.');
  const projects = paths.flatMap((place) => {
    const found = findProjects(place);
    if (found.length === 0) throw new UserError(`There is no CUDA project in ${place}.`);
    return found;
  });
  return [...new Map(projects.map((project) => [projectId(project), project])).values()];
}

export function oneProjectAt(paths: string[]): Project {
  if (paths.length > 1) throw new UsageError('Name one project. Arguments for the program follow "--".');
  const projects = projectsAt(paths);
  const programs = projects.filter(({ type }) => type === 'exe');
  // A CMake folder's libraries are parts of its program.
  const [project, ...others] = programs.length > 0 && projects.every(({ cmake }) => cmake) ? programs : projects;
  if (project && others.length === 0) return project;
  throw new UsageError(
    `${paths[0]} holds ${others.length + 1} projects. Name one, such as ${project && projectId(project)}.`,
  );
}
