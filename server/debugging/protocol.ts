/** What the debug adapter adds to the Debug Adapter Protocol. */
import type { ElementType } from '../image/memory';

export const debugType = 'cuda-workbench';

export type Triple = [x: number, y: number, z: number];

export interface GpuThread {
  kernel: number;
  block: Triple;
  thread: Triple;
}

export interface Focus extends GpuThread {
  device: number;
  sm: number;
  warp: number;
  lane: number;
}

export interface Kernel {
  id: number;
  name: string;
  device: number;
  status: string;
  gridDim: Triple;
  blockDim: Triple;
}

/** One that is on the GPU now. The others have ended or not yet begun. */
export interface Block {
  index: Triple;
  sm: number;
}

export interface Lane {
  lane: number;
  thread: Triple;
  /** It waits on another path while the warp's active lanes run. */
  divergent: boolean;
  file?: string;
  line?: number;
}

export interface Warp {
  /** Its number within the block. Lanes that have exited are not listed. */
  index: number;
  lanes: Lane[];
}

export interface Evaluated {
  value: string;
  failed?: boolean;
}

/** Where a pointer, array or container keeps its elements, and what its type says about them. */
export interface BufferPlace {
  memoryReference: string;
  space: string;
  type?: ElementType;
  channels: number;
  /** Outermost first. 0 stands for one that is unknown. */
  dimensions: number[];
}

/** Without `frameId`, the innermost frame that has source, in the thread that stopped. */
interface InFrame {
  frameId?: number;
}

/** Each request's arguments and result. */
export interface CudaRequests {
  'cuda/kernels': [object, { kernels: Kernel[] }];
  'cuda/blocks': [{ kernel: number }, { blocks: Block[] }];
  'cuda/warps': [{ kernel: number; block: Triple }, { warps: Warp[] }];
  'cuda/focus': [GpuThread, { focus: Focus }];
  'cuda/evaluateWarp': [
    InFrame & { expressions: string[] },
    { focus: Focus; lanes: (Lane & { values: Evaluated[] })[] },
  ];
  'cuda/locate': [InFrame & { expression: string }, BufferPlace];
}

/** Sent whenever the program stops or resumes, and when the focus moves. */
export const stateEvent = 'cuda/state';
export interface DebugState {
  stopped: boolean;
  focus?: Focus;
}

/** Sent, with a `message`, for what will keep a session from working as the user expects. */
export const warningEvent = 'cuda/warning';
