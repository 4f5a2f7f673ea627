import { profiledLaunches } from '../../analysis/choices';
import { profileProgram } from '../../analysis/profile';
import { profileCells, profileColumns, shortened, textTable } from '../../analysis/words';
import { analysisFlags, analysisHelp, buildAndAnalyse } from '../analysing';
import { parse, printJson, splitAtDashes, UsageError } from '../command';

export const help = `Usage: cuda-workbench profile PATH [--launches N] [options] [build options] [-- ARGS]

Builds a project and runs it under Nsight Compute. Lists each kernel's duration, memory and compute throughput and
achieved occupancy, with the change since the run before.

  --launches N             how many launches of each kernel to measure (default: ${profiledLaunches.default})
${analysisHelp}`;

export function run(all: string[]): Promise<number> {
  const [own, args] = splitAtDashes(all);
  const parsed = parse(own, { ...analysisFlags, launches: { type: 'string' } });
  const launches = Number(parsed.values.launches ?? profiledLaunches.default);
  if (!Number.isInteger(launches) || launches < 1 || launches > profiledLaunches.maximum)
    throw new UsageError(`--launches takes a whole number from 1 to ${profiledLaunches.maximum}.`);
  return buildAndAnalyse('ncu', parsed, args, async (build, options) => {
    const { kernels, notes, exitCode } = await profileProgram(build, launches, options);
    const rows = kernels.map((kernel) => [
      shortened(kernel.signature),
      String(kernel.launches),
      ...profileCells(kernel),
    ]);
    if (parsed.values.json) printJson(kernels);
    else console.log(`\n${textTable([['Kernel', 'Launches', ...profileColumns], ...rows])}`);
    for (const note of notes) console.error(note);
    return exitCode === 0 ? 0 : 1;
  });
}
