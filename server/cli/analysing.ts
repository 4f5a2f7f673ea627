import { requireTool, type ToolName, type ToolRunOptions } from '../analysis/tools';
import { succeeded, type BuildResult } from '../build/build';
import { splitWords } from '../project/words';
import { asUsage, buildFlags, buildHelp } from './build-options';
import { buildAndTell, requestsFor } from './building';
import type { parse } from './command';
import { interruptible } from './interrupt';
import { oneProjectAt } from './projects';

/** For the commands that run a program under a tool. */
export const analysisFlags = { ...buildFlags, json: { type: 'boolean' }, launcher: { type: 'string' } } as const;

export const analysisHelp = `  --json                   print the result as JSON, and the program's output on standard error
  --launcher CMD           put before the tool, such as "srun --gres=gpu:1"

${buildHelp}`;

/** Builds the project and hands it to `analyse`, unless the tool is missing. Gives the exit code. */
export async function buildAndAnalyse(
  tool: ToolName,
  { values, positionals }: ReturnType<typeof parse<typeof analysisFlags>>,
  args: string[],
  analyse: (build: BuildResult, options: ToolRunOptions) => Promise<number>,
): Promise<number> {
  const launcher = asUsage(() => splitWords(values.launcher ?? ''));
  const project = oneProjectAt(positionals);
  const [request] = await requestsFor([project], values);
  if (request?.toolchain.toolkit) requireTool(request.toolchain.toolkit, tool);
  const [build] = await buildAndTell([project], values);
  if (!build || !succeeded(build)) return 1;
  const onOutput = (text: string): void => void (values.json ? process.stderr : process.stdout).write(text);
  return interruptible((signal) => analyse(build, { args, launcher, signal, onOutput }));
}
