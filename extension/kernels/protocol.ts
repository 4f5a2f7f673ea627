import type { Kernel, KernelProfile } from '../../server/analysis/kernel';

export type ToPage =
  /** The variants of one kernel, worst first. */
  | { type: 'occupancy'; kernels: Kernel[] }
  | { type: 'profile'; project: string; kernels: KernelProfile[]; notes: string[] };

/** `index` counts in the `kernels` that the page was last sent. */
export type FromPage = { type: 'ready' } | { type: 'open'; index: number };
