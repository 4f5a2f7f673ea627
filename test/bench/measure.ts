import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { repository } from '../../scripts/run';

/** Interpolates between the two nearest samples. */
export function percentile(samples: number[], percent: number) {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = ((sorted.length - 1) * percent) / 100;
  const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return below + (above - below) * (rank % 1);
}

export const median = (samples: number[]) => percentile(samples, 50);

/** Milliseconds that one call takes. */
export async function time(action: () => unknown) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));

/** Prints samples, in milliseconds, as a Markdown table. A ratio above 1 means that the first row is faster. */
export function record(title: string, samples: Record<string, number[]>) {
  const base = median(Object.values(samples)[0]);
  const header = ['', 'median ms', 'p10 ms', 'p95 ms', 'runs', 'ratio'];
  const rows = Object.entries(samples).map(([name, times]) => [
    name,
    ...[50, 10, 95].map((percent) => figure(percentile(times, percent))),
    String(times.length),
    `${(median(times) / base).toFixed(2)}×`,
  ]);
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length)));
  const line = (row) =>
    `| ${row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join(' | ')} |`;
  console.log(['', title, '', ...[header, widths.map((width) => '-'.repeat(width)), ...rows].map(line)].join('\n'));
  return samples;
}

/**
 * Times the contenders in turns, each round starting with the next one, so that a change in load hits all alike.
 * `before` runs untimed ahead of every call. Prints the table and gives the samples.
 */
export async function compare(
  title: string,
  contenders: Record<string, () => unknown>,
  { runs = 10, warmups = 1, before }: { runs?: number; warmups?: number; before?: (name: string) => unknown } = {},
) {
  const names = Object.keys(contenders);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < warmups + runs; round++) {
    for (const turn of names.keys()) {
      const name = names[(round + turn) % names.length];
      await before?.(name);
      const elapsed = await time(contenders[name]);
      if (round >= warmups) samples[name].push(elapsed);
    }
  }
  return record(title, samples);
}

/** A contender that runs a program. An exit code outside `exitCodes` throws, since a quick failure is no result. */
export function command(program: string, args: string[], { exitCodes = [0], ...options } = {}) {
  return () => {
    const result = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: Infinity, ...options });
    if (exitCodes.includes(result.status)) return result;
    throw new Error(`${program} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
  };
}

export const cliCommand = (args: string[], options?) =>
  command(process.execPath, [path.join(repository, 'dist/cli.js'), ...args], options);
