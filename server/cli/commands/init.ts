import { createManifest, siblingWarning } from '../../export/manifest';
import { searchProjects } from '../../project/find';
import { parse, printJson } from '../command';
import { oneProjectAt } from '../projects';

export const help = `Usage: cuda-workbench init PATH [--json]

Writes a NsightEclipse.xml that holds what is inferred from a folder's sources. If the folder has several programs,
PATH is the source with the main() of one.`;

export function run(args: string[]): number {
  const { values, positionals } = parse(args, { json: { type: 'boolean' } });
  const project = oneProjectAt(positionals);
  const warning = siblingWarning(project, searchProjects(project.folder));
  const file = createManifest(project);
  if (warning) console.error(warning);
  if (values.json) printJson({ name: project.name, file });
  else console.log(`Wrote ${file}`);
  return 0;
}
