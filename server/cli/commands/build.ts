import { join } from 'shlex';
import { executableOf, isCurrent, planFor, succeeded, type BuildRequest, type BuildResult } from '../../build/build';
import { summarize } from '../../build/transcript';
import { buildFlags, buildHelp } from '../build-options';
import { buildAndTell, requestsFor } from '../building';
import { parse, printJson } from '../command';
import { projectsAt } from '../projects';

export const help = `Usage: cuda-workbench build PATH... [--dry-run] [--json] [build options]

Builds each project that a PATH names or holds.

  --dry-run                print every command of the build and run none
  --json                   print the results as JSON

${buildHelp}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, {
    ...buildFlags,
    'dry-run': { type: 'boolean' },
    json: { type: 'boolean' },
  });
  const projects = projectsAt(positionals);
  const dryRun = values['dry-run'];
  const results = dryRun
    ? await Promise.all((await requestsFor(projects, values)).map(foresee))
    : await buildAndTell(projects, values, values.json ? process.stderr : process.stdout);
  if (values.json) printJson(results.map((result) => toJson(result, dryRun)));
  else if (dryRun) console.log(results.map(toScript).join('\n\n'));
  else if (results.length > 1) console.log(`\n${summarize(results)}`);
  return results.some(succeeded) && results.every(({ status }) => status !== 'failed') ? 0 : 1;
}

/** What a build would give if every step succeeded. */
async function foresee(request: BuildRequest): Promise<BuildResult> {
  const { project } = request;
  const plan = planFor(request);
  if ('status' in plan) return { project, ...plan, stepsRun: 0 };
  const status = (await isCurrent(plan)) ? 'up-to-date' : 'built';
  return { project, status, executable: executableOf(plan), stepsRun: 0, diagnostics: [], plan };
}

function toJson({ project, plan, ...result }: BuildResult, dryRun?: boolean): unknown {
  const commands = plan?.steps.map(({ command, args }) => [command, ...args]);
  return {
    name: project.name,
    ...result,
    folder: project.folder,
    targets: plan?.targets,
    notes: plan?.notes ?? [],
    ...(dryRun && { dryRun, commands }),
  };
}

function toScript({ project, plan, status, reason }: BuildResult): string {
  const comment = (text: string): string => `# ${text.replaceAll('\n', ' ')}`;
  if (!plan) return comment(`${project.name}: ${status}. ${reason}`);
  const commands = [
    ['cd', project.folder],
    ['mkdir', '-p', plan.workFolder],
    ...plan.steps.map(({ command, args }) => [command, ...args]),
  ];
  return [...[project.name, ...plan.notes].map(comment), ...commands.map((words) => join(words))].join('\n');
}
