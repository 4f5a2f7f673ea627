import path from 'node:path';
import { UserError } from '../../errors';
import { statOf } from '../../files';
import { buildFlags, buildHelp } from '../build-options';
import { parse, printJson, UsageError } from '../command';
import type { Exporter } from '../exporters/exporter';

const exporters: Record<string, () => Promise<{ exporter: Exporter }>> = {
  tasks: () => import('../exporters/tasks'),
  launch: () => import('../exporters/launch'),
  'compile-commands': () => import('../exporters/compile-commands'),
  cmake: () => import('../exporters/cmake'),
};

export const help = `Usage: cuda-workbench export KIND PATH [--json] [build options]

Writes a file under PATH for the projects there.

  tasks [--plain]          .vscode/tasks.json; --plain calls nvcc itself and works without the extension
  launch                   .vscode/launch.json
  compile-commands         compile_commands.json, for clangd
  cmake                    CMakeLists.txt

${buildHelp}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { ...buildFlags, plain: { type: 'boolean' }, json: { type: 'boolean' } });
  const [kind = '', place, ...rest] = positionals;
  const load = Object.hasOwn(exporters, kind) ? exporters[kind] : undefined;
  if (!load) throw new UsageError(`Name what to export: ${Object.keys(exporters).join(', ')}.`);
  if (!place || rest.length > 0) throw new UsageError('Name one project or folder.');
  const stat = statOf(place);
  if (!stat) throw new UserError(`${place} does not exist.`);
  const folder = path.resolve(stat.isDirectory() ? place : path.dirname(place));
  const written = await (await load()).exporter({ place, folder, values });
  if (values.json) printJson(written);
  else for (const { file, changed } of written) console.log(changed ? `Wrote ${file}` : `${file} is up to date.`);
  return 0;
}
