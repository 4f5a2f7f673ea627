import { join } from 'shlex';
import type { Project } from '../project/project';

/** One run of a project's program. */
export interface TestCase {
  project: Project;
  args: string[];
}

/** The runs that a project lists, each once, or else one with no arguments. A library has none. */
export function testsOf(project: Project): TestCase[] {
  if (project.type !== 'exe') return [];
  const runs = project.tests.length > 0 ? project.tests : [[]];
  return [...new Map(runs.map((args) => [join(args), { project, args }])).values()];
}

/** The run as one would type it. */
export function testLabel({ project, args }: TestCase): string {
  return `${project.name} ${join(args)}`.trimEnd();
}
