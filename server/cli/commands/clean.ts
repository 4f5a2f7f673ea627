import { cleanProject } from '../../build/clean';
import { parse, printJson } from '../command';
import { interruptible } from '../interrupt';
import { projectsAt } from '../projects';

export const help = `Usage: cuda-workbench clean PATH... [--json]

Removes what builds made, in every configuration, and nothing else.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { json: { type: 'boolean' } });
  const projects = projectsAt(positionals);
  const results: { name: string; cleaned: boolean }[] = [];
  await interruptible(async (signal) => {
    for (const project of projects) {
      const cleaned = await cleanProject(project, { signal, onOutput: (text) => process.stderr.write(text) });
      results.push({ name: project.name, cleaned });
    }
  });
  if (values.json) printJson(results);
  else
    console.log(
      results
        .filter(({ cleaned }) => cleaned)
        .map(({ name }) => `${name}: cleaned`)
        .join('\n') || 'Nothing to clean.',
    );
  return 0;
}
