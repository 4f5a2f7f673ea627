/** Kernels, blocks, warps and lanes. Each query covers one level of one parent, so its cost does not grow with the grid. */
import { describeThread, formatTriple, linearIndex, parseTriple, requireInside } from '../debugging/coordinates';
import type { Block, Evaluated, Focus, GpuThread, Kernel, Lane, Triple, Warp } from '../debugging/protocol';
import { messageOf, UserError } from '../errors';
import { orUndefined, type Gdb } from './gdb';
import { listFrames, switchFocus } from './selection';

const warpSize = 32;

async function table<Column extends string>(gdb: Gdb, query: string): Promise<Record<Column, string>[]> {
  const result = await gdb.sendCommand<Record<string, { body?: Record<Column, string>[] }>>(`-cuda-info-${query}`);
  return Object.values(result).find((value) => value?.body)?.body ?? [];
}

/** A row for each item. The user's own `info cuda threads` keeps its setting, or it might print a million rows. */
function itemised<Column extends string>(gdb: Gdb, query: string): Promise<Record<Column, string>[]> {
  return gdb.quietly(async () => {
    const before = /\boff\b/.test(await gdb.printedBy('show cuda coalescing')) ? 'off' : 'on';
    await gdb.execute('set cuda coalescing off');
    return table<Column>(gdb, query).finally(() => gdb.execute(`set cuda coalescing ${before}`));
  });
}

export async function listKernels(gdb: Gdb): Promise<Kernel[]> {
  const rows = await table<'kernel' | 'invocation' | 'device' | 'status' | 'gridDim' | 'blockDim'>(gdb, 'kernels');
  return rows.map((row) => ({
    id: Number(row.kernel),
    name: row.invocation.replace(/\((,args=.*|[^()]*\))$/s, ''),
    device: Number(row.device),
    status: row.status,
    gridDim: parseTriple(row.gridDim),
    blockDim: parseTriple(row.blockDim),
  }));
}

async function kernelOf(gdb: Gdb, id: number): Promise<Kernel> {
  const kernel = (await listKernels(gdb)).find((candidate) => candidate.id === id);
  if (!kernel) throw new UserError(`Kernel ${id} is not on the GPU now.`);
  return kernel;
}

export async function listBlocks(gdb: Gdb, kernel: number): Promise<Block[]> {
  const rows = await itemised<'blockIdx' | 'sm'>(gdb, `blocks kernel ${Number(kernel)}`);
  return rows
    .map(({ blockIdx, sm }) => ({ index: parseTriple(blockIdx), sm: Number(sm) }))
    .sort(({ index: a }, { index: b }) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0]);
}

/** Moves gdb's focus into the block. */
export async function listWarps(gdb: Gdb, kernel: number, block: Triple): Promise<Warp[]> {
  const { blockDim } = await kernelOf(gdb, kernel);
  const filter = `kernel ${kernel} block ${formatTriple(block)}`;
  const threads = await itemised<'threadIdx' | 'warp' | 'lane' | 'filename' | 'line'>(gdb, `threads ${filter}`);
  if (!threads[0]) return [];
  // Warps are listed for the device in focus.
  await switchFocus(gdb, { kernel, block, thread: parseTriple(threads[0].threadIdx) });
  const slots = await table<'warp' | 'divergent_lanes_mask'>(gdb, `warps ${filter}`);
  const masks = new Map(slots.map((slot) => [slot.warp, Number(slot.divergent_lanes_mask)]));
  const warps = new Map<number, Lane[]>();
  for (const row of threads) {
    const [thread, lane] = [parseTriple(row.threadIdx), Number(row.lane)];
    const index = Math.floor(linearIndex(thread, blockDim) / warpSize);
    const divergent = (((masks.get(row.warp) ?? 0) >>> lane) & 1) === 1;
    const source = Number(row.line) > 0 && { file: row.filename, line: Number(row.line) };
    warps.set(index, [...(warps.get(index) ?? []), { lane, thread, divergent, ...source }]);
  }
  return [...warps].map(([index, lanes]) => ({ index, lanes })).sort((a, b) => a.index - b.index);
}

export async function lanesBeside(gdb: Gdb, { kernel, block, thread }: GpuThread): Promise<Lane[]> {
  const warps = await listWarps(gdb, kernel, block);
  return warps.find(({ lanes }) => lanes.some((lane) => String(lane.thread) === String(thread)))?.lanes ?? [];
}

/** Switches the focus, or says why that thread cannot have it. */
export async function focusOn(gdb: Gdb, target: GpuThread): Promise<Focus> {
  requireInside(target, await kernelOf(gdb, target.kernel));
  const focus = await orUndefined(switchFocus(gdb, target));
  if (focus) return focus;
  throw new UserError(
    `GPU ${describeThread(target)} has ended or has not started. To stop there, use "Break in This Thread Only".`,
  );
}

/** Evaluates in each lane of the warp, in the function that is selected now. Moves gdb's focus. */
export async function evaluateWarp(
  gdb: Gdb,
  focus: Focus,
  expressions: string[],
): Promise<(Lane & { values: Evaluated[] })[]> {
  const { frame } = await gdb.sendCommand<{ frame: { func?: string } }>('-stack-info-frame');
  const evaluate = (expression: string): Promise<Evaluated> =>
    gdb.evaluate(expression).then(
      (value) => ({ value }),
      (error) => ({ value: messageOf(error), failed: true }),
    );
  const results = [];
  for (const lane of await lanesBeside(gdb, focus)) {
    const [, frames] = await Promise.all([switchFocus(gdb, { ...focus, thread: lane.thread }), listFrames(gdb, 0, 64)]);
    const level = frames.findIndex(({ func }) => func === frame.func);
    if (level > 0) await gdb.sendCommand(`-stack-select-frame ${level}`);
    const elsewhere = { value: `Not in ${frame.func}`, failed: true };
    const values = level < 0 ? expressions.map(() => elsewhere) : await Promise.all(expressions.map(evaluate));
    results.push({ ...lane, values });
  }
  return results;
}
