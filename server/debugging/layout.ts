/** How a user describes a buffer: `type, width, height, channels, pitch`, where each number may be an expression. */
import { UserError } from '../errors';
import { byteLengthOf, elementTypes, rasterFromMemory, type ElementType, type MemoryLayout } from '../image/memory';
import { formatSample } from '../image/words';
import type { BufferPlace } from './protocol';

export interface LayoutText {
  type: ElementType;
  /** Width, height, channels and pitch, as far as they were given. */
  sizes: string[];
}

export function parseLayout(text: string): LayoutText {
  const [name, ...sizes] = text.split(/,(?![^()]*\))/).map((part) => part.trim());
  const type = elementTypes.find((candidate) => candidate === name);
  if (!type) throw new UserError(`Begin with the element type: ${elementTypes.join(', ')}.`);
  if (sizes.length === 0 || sizes.length > 4 || sizes.includes(''))
    throw new UserError('Give the type and the width, and then, if needed, the height, channels and pitch in bytes.');
  return { type, sizes };
}

/** `evaluate` gives the value of an expression as gdb prints it. */
export async function resolveLayout(
  { type, sizes }: LayoutText,
  evaluate: (expression: string) => Promise<string>,
): Promise<MemoryLayout> {
  const numberOf = async (size: string): Promise<number> => {
    const value = /^\d+$/.test(size) ? size : await evaluate(size);
    if (!/^\d+( '.*')?$/.test(value)) throw new UserError(`${size} is ${value}, which is not a size.`);
    return parseInt(value);
  };
  const [width = 0, height = 1, channels = 1, pitch] = await Promise.all(sizes.map(numberOf));
  const layout = { type, width, height, channels, pitch };
  byteLengthOf(layout);
  return layout;
}

/** What is offered first. `fallback` stands in for the bounds that a pointer does not carry. */
export function suggestLayout({ type = 'uint8', channels, dimensions }: BufferPlace, fallback: string[]): string {
  const [rows, columns, depth] = dimensions;
  const sizes = columns ? [columns, rows || fallback[1]] : rows ? [rows, 1] : fallback;
  return [type, ...sizes, depth && depth <= 4 ? depth : channels].join(', ');
}

/** Each whole pixel in `bytes` as text. Unlike an image's samples, 64-bit integers stay exact. */
export function formatPixels(bytes: Uint8Array, { type, channels }: MemoryLayout): string[] {
  const width = Math.floor(bytes.length / byteLengthOf({ type, channels, width: 1, height: 1 }));
  if (width === 0) return [];
  const { samples } = rasterFromMemory(bytes, { type, channels, width, height: 1 });
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const textOf = (at: number): string => {
    if (type === 'int64') return String(view.getBigInt64(at * 8, true));
    return type === 'uint64' ? String(view.getBigUint64(at * 8, true)) : formatSample(samples[at] ?? 0, samples);
  };
  return Array.from({ length: width }, (_, x) =>
    Array.from({ length: channels }, (_, channel) => textOf(x * channels + channel)).join(', '),
  );
}
