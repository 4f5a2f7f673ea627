import type { BuildResult } from '../build/build';
import { UserError } from '../errors';
import { findProjects } from '../project/find';
import type { Project } from '../project/project';
import { programOf } from '../run/program';
import type { DebugAttributes } from './attributes';

/** The one program that a configuration's "project" names. */
export function projectToDebug(place: string): Project {
  const [project, ...others] = findProjects(place);
  if (!project) throw new UserError(`There is no CUDA project in ${place}.`);
  if (others.length > 0) throw new UserError(`${place} holds ${others.length + 1} projects. Name one in "project".`);
  return project;
}

/** Fills in what a configuration leaves to its project's build. */
export function withBuild<Attributes extends DebugAttributes>(attributes: Attributes, built: BuildResult): Attributes {
  // A remote target may have another processor, which `programOf` would refuse.
  const program = (attributes.target && built.executable) || programOf(built, { args: [] }).command;
  return { ...attributes, program, cwd: attributes.cwd || built.project.folder };
}
