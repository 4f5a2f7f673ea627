import type { Architecture } from '../server/toolchain/architecture';

/** What one streaming multiprocessor can hold at a time. Sizes are in bytes. */
export interface Multiprocessor {
  warps: number;
  blocks: number;
  registers: number;
  registersPerBlock: number;
  /** The register file is split evenly among these, and a warp lives in one. */
  partitions: number;
  shared: number;
  /** The most that a block can have, if the program opts in. */
  sharedPerBlock: number;
  /** Taken by the driver from each block's allocation. */
  sharedReserved: number;
  sharedGranularity: number;
  /** Absent where barriers do not limit occupancy. */
  barriers?: number;
}

export const warpSize = 32;
export const maxBlockSize = 1024;
export const maxRegistersPerThread = 255;
/** Registers are given to a warp in multiples of this. */
export const registerGranularity = 256;

const KB = 1024;
const maxwell = (shared: number): Multiprocessor => ({
  warps: 64,
  blocks: 32,
  registers: 64 * KB,
  registersPerBlock: 64 * KB,
  partitions: 4,
  shared: shared * KB,
  sharedPerBlock: 48 * KB,
  sharedReserved: 0,
  sharedGranularity: 256,
});
const volta = (warps: number, blocks: number, shared: number): Multiprocessor => ({
  ...maxwell(shared),
  warps,
  blocks,
  sharedPerBlock: shared * KB,
});
const ampere = (warps: number, blocks: number, shared: number): Multiprocessor => ({
  ...volta(warps, blocks, shared),
  sharedPerBlock: (shared - 1) * KB,
  sharedReserved: KB,
  sharedGranularity: 128,
});

export const multiprocessors: Readonly<Record<Architecture, Multiprocessor>> = {
  sm_50: maxwell(64),
  sm_52: maxwell(96),
  sm_53: { ...maxwell(64), registersPerBlock: 32 * KB },
  sm_60: { ...maxwell(64), partitions: 2 },
  sm_61: maxwell(96),
  sm_62: { ...maxwell(64), registersPerBlock: 32 * KB },
  sm_70: volta(64, 32, 96),
  sm_72: volta(64, 32, 96),
  sm_75: volta(32, 16, 64),
  sm_80: ampere(64, 32, 164),
  sm_86: ampere(48, 16, 100),
  sm_87: ampere(48, 16, 164),
  sm_88: ampere(48, 16, 100),
  sm_89: ampere(48, 24, 100),
  sm_90: { ...ampere(64, 32, 228), barriers: 64 },
  sm_100: { ...ampere(64, 32, 228), barriers: 64 },
  sm_101: { ...ampere(48, 24, 228), barriers: 24 },
  sm_103: { ...ampere(64, 32, 228), barriers: 64 },
  sm_110: { ...ampere(48, 24, 228), barriers: 24 },
  sm_120: { ...ampere(48, 24, 100), barriers: 24 },
  sm_121: { ...ampere(48, 24, 100), barriers: 24 },
};
