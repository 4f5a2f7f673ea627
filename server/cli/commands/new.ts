import path from 'node:path';
import { quote } from 'shlex';
import { importProject } from '../../scaffold/import';
import { createProject, defaultTemplate, listTemplates, templateNamed } from '../../scaffold/templates';
import { asUsage } from '../build-options';
import { parse, UsageError } from '../command';
import { oneProjectAt } from '../projects';

const templates = listTemplates(path.dirname(__dirname));

export const help = `Usage: cuda-workbench new DIR [--template NAME | --from PATH]

Creates a project in DIR, named after it. No file is overwritten.

  --template NAME          start from an example (default: ${defaultTemplate})
  --from PATH              copy a sample, with the headers and data that it uses from its checkout

Templates:
${templates.map(({ name, about }) => `  ${name.padEnd(25)}${about.title}`).join('\n')}`;

export function run(args: string[]): number {
  const { values, positionals } = parse(args, { template: { type: 'string', short: 't' }, from: { type: 'string' } });
  const [place, extra] = positionals;
  if (!place || extra !== undefined) throw new UsageError('Name one folder to create.');
  const folder = path.resolve(place);
  if (values.from === undefined) {
    createProject(
      asUsage(() => templateNamed(templates, values.template ?? defaultTemplate)),
      folder,
    );
  } else {
    if (values.template !== undefined) throw new UsageError('Give --template or --from, not both.');
    const { brought, notes } = importProject(oneProjectAt([values.from]), folder);
    for (const line of [...brought.map((file) => `Copied in ${file}`), ...notes]) console.log(line);
  }
  console.log(`Created ${folder}. Run it with: cuda-workbench run ${quote(place)}`);
  return 0;
}
