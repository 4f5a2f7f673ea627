import { UserError } from '../errors';
import { findProjects } from '../project/find';
import type { Project } from '../project/project';
import { UsageError } from './command';

/** The projects that the PATH arguments name, each once. */
export function projectsAt(paths: string[]): Project[] {
  if (paths.length === 0) throw new UsageError('Name a project or a folder.');
  const projects = paths.flatMap((place) => {
    const found = findProjects(place);
    if (found.length === 0) throw new UserError(`There is no CUDA project in ${place}.`);
    return found;
  });
  return [...new Map(projects.map((project) => [`${project.file}\0${project.name}`, project])).values()];
}

export function oneProjectAt(paths: string[]): Project {
  if (paths.length > 1) throw new UsageError('Name one project. Arguments for the program follow "--".');
  const [project, ...others] = projectsAt(paths);
  if (project && others.length === 0) return project;
  throw new UsageError(`${paths[0]} holds ${others.length + 1} projects. Name one, such as ${project?.file}.`);
}
