/** Also runs in the occupancy page, so it uses nothing of Node. */
import {
  maxBlockSize,
  multiprocessors,
  registerGranularity,
  warpSize,
  type Multiprocessor,
} from '../../schemas/multiprocessors';
import { architectureNumber, type Architecture } from '../toolchain/architecture';

/** What one block asks for. */
export interface Demand {
  threads: number;
  registers: number;
  /** Static and dynamic. */
  sharedBytes: number;
  barriers: number;
}

export type Resource = 'registers' | 'shared memory' | 'barriers' | 'warps' | 'blocks';

export interface Occupancy {
  /** Resident on one multiprocessor. None if the kernel cannot be launched so. */
  blocks: number;
  warps: number;
  percent: number;
  /** Empty at 100%. */
  limitedBy: Resource[];
}

export const multiprocessorOf = (architecture: Architecture): Multiprocessor | undefined =>
  multiprocessors[`sm_${architectureNumber(architecture)}`];

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

/** How many blocks each resource alone has room for. */
export function blockLimits(sm: Multiprocessor, demand: Demand): Record<Resource, number> {
  const warps = Math.ceil(demand.threads / warpSize);
  const perWarp = roundUp(demand.registers * warpSize, registerGranularity);
  // A launch is checked against four partitions even where there are two.
  const fits = perWarp * roundUp(warps, 4) <= sm.registersPerBlock;
  const shared = roundUp(demand.sharedBytes + sm.sharedReserved, sm.sharedGranularity);
  return {
    registers: fits ? Math.floor((Math.floor(sm.registers / sm.partitions / perWarp) * sm.partitions) / warps) : 0,
    'shared memory': demand.sharedBytes <= sm.sharedPerBlock ? Math.floor(sm.shared / shared) : 0,
    barriers: Math.floor((sm.barriers ?? Infinity) / demand.barriers),
    warps: demand.threads <= maxBlockSize ? Math.floor(sm.warps / warps) : 0,
    blocks: sm.blocks,
  };
}

export function occupancyOf(sm: Multiprocessor, demand: Demand): Occupancy {
  const limits = blockLimits(sm, demand);
  const blocks = Math.min(...Object.values(limits));
  const warps = blocks * Math.ceil(demand.threads / warpSize);
  const limitedBy = (Object.keys(limits) as Resource[]).filter((name) => warps < sm.warps && limits[name] === blocks);
  return { blocks, warps, percent: (100 * warps) / sm.warps, limitedBy };
}
