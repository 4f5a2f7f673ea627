import { discoverToolchain } from '../../toolchain/discover';
import { checkSetup, type SetupItem } from '../../toolchain/setup';
import { toolchainFlags, toolchainHelp, toolchainOptionsOf } from '../build-options';
import { parse, printJson, UsageError } from '../command';

export const help = `Usage: cuda-workbench doctor [--json]

Shows the toolkit, host compiler, driver, GPUs and tools, and what to do about each gap.
Exits 1 if nothing can be built.

${toolchainHelp}`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { ...toolchainFlags, json: { type: 'boolean' } });
  if (positionals.length > 0) throw new UsageError('doctor takes no path.');
  const toolchain = await discoverToolchain(toolchainOptionsOf(values));
  const items = await checkSetup(toolchain);
  if (values.json) printJson({ ...toolchain, items });
  else console.log(formatSetup(items));
  return toolchain.gap ? 1 : 0;
}

function formatSetup(items: SetupItem[]): string {
  const width = Math.max(...items.map(({ topic }) => topic.length)) + 2;
  const marks = { ok: '✓', warning: '!', error: '✗' };
  return items
    .map(
      ({ topic, state, detail, cure }) =>
        `${marks[state]} ${topic.padEnd(width)}${detail}${cure ? `\n  ${' '.repeat(width)}${cure}` : ''}`,
    )
    .join('\n');
}
