import { debugType } from '../debugging/protocol';
import { UserError } from '../errors';
import { searchProjects } from '../project/find';
import type { Project } from '../project/project';
import { projectLabels, projectReference } from '../project/reference';
import { mergeEntries } from './merge';

export interface LaunchEntry {
  name: string;
  type: string;
  request: string;
  project: string;
  [attribute: string]: unknown;
}

const prefix = 'CUDA: Debug ';

/** An entry for each program among `projects`. `folder` holds .vscode. */
export function launchEntries(projects: Project[], folder: string): LaunchEntry[] {
  const programs = projects.filter(({ type }) => type === 'exe');
  const labelOf = projectLabels(programs, folder);
  return programs.map((project) => ({
    name: prefix + labelOf(project),
    type: debugType,
    request: 'launch',
    project: `\${workspaceFolder}/${projectReference(project, folder)}`.replace(/\/\.$/, ''),
  }));
}

/** The new text of launch.json. */
export function generateLaunch(folder: string, text: string): string {
  const entries = launchEntries(searchProjects(folder), folder);
  if (entries.length === 0) throw new UserError(`There is no CUDA program to debug in ${folder}.`);
  const generated = ['name', 'type', 'request', 'project'];
  return mergeEntries(text, {
    fileName: 'launch.json',
    version: '0.2.0',
    list: 'configurations',
    key: 'name',
    entries,
    isGenerated: ({ type, name, project }) => type === debugType && String(name).startsWith(prefix) && !!project,
    // One that the user has added to stays, even if its project is gone.
    isObsolete: (entry) => Object.keys(entry).every((attribute) => generated.includes(attribute)),
    managed: ['project'],
  });
}
