import { expect, it } from 'vitest';
import { byteLengthOf, rasterFromMemory } from '../../../server/image/memory';

it.each([
  ['int8', Int8Array.of(-128, 127), [-128, 127]],
  ['uint16', Uint16Array.of(1, 65535), [1, 65535]],
  ['int32', Int32Array.of(-5, 2 ** 31 - 1), [-5, 2 ** 31 - 1]],
  ['int64', BigInt64Array.of(-5n, 2n ** 40n), [-5, 2 ** 40]],
  ['float16', Uint16Array.of(0x3c00, 0xc100, 1, 0x7bff, 0xfc00, 0x7e00), [1, -2.5, 2 ** -24, 65504, -Infinity, NaN]],
  ['bfloat16', Uint16Array.of(0x3f80, 0xc020), [1, -2.5]],
  ['float64', Float64Array.of(0.1, NaN), [0.1, NaN]],
] as const)('reads %s from an unaligned buffer', (type, elements, expected) => {
  const bytes = Uint8Array.of(0, ...new Uint8Array(elements.buffer)).subarray(1);
  expect([...rasterFromMemory(bytes, { type, width: elements.length, height: 1, channels: 1 }).samples]).toEqual(
    expected,
  );
});

it('skips the padding of each row, and keeps the rows of a short read', () => {
  const layout = { type: 'uint8', width: 1, height: 3, channels: 2, pitch: 3 } as const;
  const bytes = Uint8Array.of(1, 2, 0, 3, 4, 0, 5, 6);
  expect(byteLengthOf(layout)).toBe(8);
  expect([...rasterFromMemory(bytes, layout).samples]).toEqual([1, 2, 3, 4, 5, 6]);
  expect([7, 4, 1, 0].map((length) => rasterFromMemory(bytes.subarray(0, length), layout).rows)).toEqual([2, 1, 0, 0]);
});

it('refuses an impossible layout', () => {
  const layout = { type: 'float32', width: 4, height: 4, channels: 1 } as const;
  expect(() => byteLengthOf({ ...layout, pitch: 8 })).toThrow(/at least the 16 of one row/);
  expect(() => byteLengthOf({ ...layout, width: 0.5 })).toThrow(/whole numbers/);
  expect(() => byteLengthOf({ ...layout, width: 2 ** 30 })).toThrow(/256 megapixels/);
});
