import { multiprocessors } from '../../schemas/multiprocessors';
import { architectureNumber, type Architecture } from '../toolchain/architecture';

export interface Spills {
  spillStoreBytes: number;
  spillLoadBytes: number;
}

/** What the device link may raise, once it knows which functions a kernel calls. */
export interface Allocation {
  symbol: string;
  arch: Architecture;
  registers: number;
  sharedBytes: number;
  stackBytes: number;
  barriers: number;
}

export interface Resources extends Allocation, Spills {
  /** Stored and loaded by the functions that were compiled with the kernel and not inlined. */
  calledSpillBytes: number;
}

export interface PtxasReport {
  kernels: Resources[];
  /** Device functions compiled on their own. ptxas names neither their callers nor their architecture. */
  functions: (Spills & { symbol: string })[];
}

const amount = (line: string, what: string): number => Number(new RegExp(`(\\d+) ${what}`).exec(line)?.[1] ?? 0);

/** Reads `ptxas -v`. `separate` says that device functions are compiled on their own, as with -rdc or -G. */
export function parsePtxas(log: string, separate: boolean): PtxasReport {
  const report: PtxasReport = { kernels: [], functions: [] };
  const lines = log.split(/\r?\n/);
  let kernel: Resources | undefined;
  let subject = '';
  for (const [index, line] of lines.entries()) {
    const [, symbol, arch] = /Compiling entry function '([^']+)' for '(sm_\w+)'/.exec(line) ?? [];
    if (symbol) {
      kernel = {
        symbol,
        arch: arch as Architecture,
        ...usageIn(''),
        ...spillsIn(''),
        stackBytes: 0,
        calledSpillBytes: 0,
      };
    } else if (/ptxas info +: \d+ bytes gmem/.test(line)) {
      kernel = undefined;
    } else if (kernel && /ptxas info +: Used \d+ registers/.test(line)) {
      const stackBytes = Math.max(kernel.stackBytes, amount(line, 'bytes cumulative stack'));
      report.kernels.push(Object.assign(kernel, usageIn(line), { stackBytes }));
    } else if (/^\s+\d+ bytes stack frame/.test(line)) {
      const spills = spillsIn(line);
      // Only what is compiled on its own is timed.
      const isOwn = separate || lines[index + 1]?.includes('Compile time');
      if (kernel?.symbol === subject) Object.assign(kernel, spills, { stackBytes: amount(line, 'bytes stack') });
      else if (kernel && !isOwn) kernel.calledSpillBytes += spills.spillStoreBytes + spills.spillLoadBytes;
      else report.functions.push({ symbol: subject.replace(/\$\d+$/, ''), ...spills });
    } else {
      subject = /ptxas info +: Function properties for (\S+)/.exec(line)?.[1] ?? subject;
    }
  }
  return report;
}

function usageIn(line: string): Pick<Allocation, 'registers' | 'sharedBytes' | 'barriers'> {
  return {
    registers: amount(line, 'registers'),
    sharedBytes: amount(line, 'bytes smem'),
    barriers: amount(line, 'barriers'),
  };
}

function spillsIn(line: string): Spills {
  return { spillStoreBytes: amount(line, 'bytes spill stores'), spillLoadBytes: amount(line, 'bytes spill loads') };
}

/** Reads `nvlink -v`, which names the architecture only if there are several. */
export function parseNvlink(log: string, only: Architecture): Allocation[] {
  const entries = log.matchAll(/nvlink info +: Function properties for '([^']+)':.*\r?\nnvlink info +: (used .*)/g);
  return [...entries].map(([, symbol = '', line = '']) => {
    const arch = (/\(target: (sm_\w+)\)/.exec(line)?.[1] ?? only) as Architecture;
    const usage = usageIn(line);
    // For sm_90 alone, nvlink counts the shared memory that the driver reserves.
    const reserved = architectureNumber(arch) === 90 ? (multiprocessors.sm_90?.sharedReserved ?? 0) : 0;
    const sharedBytes = usage.sharedBytes >= reserved ? usage.sharedBytes - reserved : usage.sharedBytes;
    return { symbol, arch, ...usage, sharedBytes, stackBytes: amount(line, 'stack') };
  });
}
