import { UserError } from '../errors';
import type { GpuThread, Kernel, Triple } from './protocol';

const axes = ['x', 'y', 'z'];

export const formatTriple = (triple: Triple): string => `(${triple.join(',')})`;
export const sameTriple = (a: Triple, b: Triple): boolean => a.every((value, axis) => value === b[axis]);
export const volumeOf = ([x, y, z]: Triple): number => x * y * z;
export const linearIndex = ([x, y, z]: Triple, [width, height]: Triple): number => x + width * (y + height * z);

export function describeThread({ block, thread }: Omit<GpuThread, 'kernel'>): string {
  return `block ${formatTriple(block)} thread ${formatTriple(thread)}`;
}

/** Axes that are left out are 0. */
export function parseTriple(text: string): Triple {
  const [x = 0, y = 0, z = 0] = text.match(/\d+/g)?.map(Number) ?? [];
  return [x, y, z];
}

const triple = String.raw`(\(\s*\d+(?:\s*,\s*\d+){0,2}\s*\)|\d+(?:\s*,\s*\d+){0,2})`;
const place = new RegExp(String.raw`^(?:block\s*)?${triple}(?:\s*thread\s*|\s+|(?<=\)))${triple}$`, 'i');

/** Reads `block (2,0,0) thread (5,0,0)`, or as little as `2 5`. With a kernel, both must lie inside its launch. */
export function parseThread(text: string, kernel?: Kernel): Omit<GpuThread, 'kernel'> {
  const [, block, thread] = place.exec(text.trim()) ?? [];
  if (!block || !thread) throw new UserError('Give a block and a thread, such as "2 5" or "(2,1,0) (5,0,0)".');
  const parsed = { block: parseTriple(block), thread: parseTriple(thread) };
  if (kernel) requireInside(parsed, kernel);
  return parsed;
}

export function requireInside({ block, thread }: Omit<GpuThread, 'kernel'>, kernel: Kernel): void {
  const check = (name: string, index: Triple, size: Triple): void => {
    const axis = index.findIndex((value, axis) => value >= (size[axis] ?? 0));
    if (axis >= 0) throw new UserError(`${name}.${axes[axis]} must be below ${size[axis]} in ${kernel.name}.`);
  };
  check('blockIdx', block, kernel.gridDim);
  check('threadIdx', thread, kernel.blockDim);
}

/** A breakpoint condition that holds in one thread. */
export function conditionFor({ block, thread }: Omit<GpuThread, 'kernel'>): string {
  const terms = (name: string, index: Triple): string[] => index.map((at, axis) => `${name}.${axes[axis]} == ${at}`);
  return [...terms('blockIdx', block), ...terms('threadIdx', thread)].join(' && ');
}
