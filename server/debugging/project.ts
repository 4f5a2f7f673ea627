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
  // `programOf` refuses a program for another processor, which a remote target may have.
  if (attributes.target && built.executable) return { ...attributes, program: built.executable };
  const { command, cwd } = programOf(built, { args: [] });
  return { ...attributes, program: command, cwd: attributes.cwd || cwd };
}
