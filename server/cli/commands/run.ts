import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { succeeded } from '../../build/build';
import { codeOf, UserError } from '../../errors';
import { exitCodeOf, type Invocation } from '../../process/execute';
import { splitWords } from '../../project/words';
import { explainExit, isStopped, programOf } from '../../run/program';
import { asUsage, buildFlags, buildHelp } from '../build-options';
import { buildAndTell } from '../building';
import { parse, splitAtDashes } from '../command';
import { oneProjectAt } from '../projects';

export const help = `Usage: cuda-workbench run PATH [--launcher CMD] [build options] [-- ARGS]

Builds a project and runs it in its folder. The program's input, output and exit code pass through.

  --launcher CMD           put before the program, such as "srun --gres=gpu:1"

${buildHelp}`;

export async function run(all: string[]): Promise<number> {
  const [own, args] = splitAtDashes(all);
  const { values, positionals } = parse(own, { ...buildFlags, launcher: { type: 'string' } });
  const launcher = asUsage(() => splitWords(values.launcher ?? ''));
  const [result] = await buildAndTell([oneProjectAt(positionals)], values);
  if (!result || !succeeded(result)) return 1;
  const code = await runInForeground(programOf(result, { args, launcher }));
  const explanation = explainExit(code, result, { args, launcher });
  if (explanation) console.error(`cuda-workbench: ${explanation}`);
  return code;
}

async function runInForeground({ command, args, cwd, env }: Invocation): Promise<number> {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, stdio: 'inherit' });
  for (const name of ['SIGTERM', 'SIGHUP'] as const) process.on(name, () => child.kill(name));
  // A terminal sends Ctrl+C to the program as well.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'));
  const [code, signal] = (await once(child, 'exit').catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? new UserError(`${command} was not found.`) : error;
  })) as [number | null, NodeJS.Signals | null];
  // A shell would tell of a crash, but sees only this process's exit code.
  if (signal && !isStopped(signal)) console.error(`cuda-workbench: The program was ended by ${signal}.`);
  return exitCodeOf(code, signal);
}
