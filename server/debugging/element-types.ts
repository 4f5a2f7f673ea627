import type { ElementType } from '../image/memory';
import type { BufferPlace } from './protocol';

const scalars: [RegExp, ElementType][] = [
  [/^(unsigned char|uchar|bool)$/, 'uint8'],
  [/^(signed )?char$/, 'int8'],
  [/^(unsigned short|ushort)$/, 'uint16'],
  [/^short$/, 'int16'],
  [/^(unsigned int|uint)$/, 'uint32'],
  [/^int$/, 'int32'],
  [/^(unsigned long( long)?|ulong(long)?)$/, 'uint64'],
  [/^long( ?long)?$/, 'int64'],
  [/^(__half|_Float16)$/, 'float16'],
  [/^__nv_bfloat16$/, 'bfloat16'],
  [/^float$/, 'float32'],
  [/^double$/, 'float64'],
];

const scalarOf = (name: string): ElementType | undefined => scalars.find(([pattern]) => pattern.test(name))?.[1];

/** Reads what gdb's `ptype` prints for a pointer or an array, in which typedefs are already resolved. */
export function describeElements(printed: string): Pick<BufferPlace, 'type' | 'channels' | 'dimensions'> {
  const flat = printed.replace(/\{.*\}/s, '').replace(/^type = |@\w+|\b(const|volatile|restrict|struct|class)\b/g, '');
  const name = /^[\w\s]*/.exec(flat)?.[0].trim().replace(/\s+/g, ' ') ?? '';
  const dimensions = [...flat.matchAll(/\[(\d+)\]/g)].map(([, bound]) => Number(bound));
  const pointers = flat.split('*').length - 1;
  // A pointer to rows gives their width but not their number, for which 0 stands.
  const isRows = /\(\s*\*\s*\)\s*\[/.test(flat);
  if (isRows) dimensions.unshift(0);
  if (pointers > (dimensions.length > 0 && !isRows ? 0 : 1)) return { type: 'uint64', channels: 1, dimensions };
  const [, base = '', count] = /^(\w+)([1-4])(?:_\d+a)?$/.exec(name) ?? [];
  const vector = scalarOf(base);
  return { type: vector ?? scalarOf(name), channels: vector ? Number(count) : 1, dimensions };
}
