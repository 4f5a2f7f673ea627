import { expect, test, vi } from 'vitest';
import { command, compare, median, percentile } from '../../bench/measure';

test('percentiles interpolate between samples in numeric order', () => {
  expect(median([100, 9, 20])).toBe(20);
  expect(median([4, 1, 3, 2])).toBe(2.5);
  expect(percentile([0, 200], 95)).toBe(190);
});

test('contenders take turns at going first, and warm-ups are not counted', async () => {
  vi.spyOn(console, 'log').mockReturnValueOnce();
  let order = '';
  const samples = await compare('title', { a: () => (order += 'a'), b: () => (order += 'b') }, { runs: 2 });
  expect(order).toBe('abbaab');
  expect([samples.a.length, samples.b.length]).toEqual([2, 2]);
});

test('a program that fails is no result', () => {
  expect(command('sh', ['-c', 'echo broken >&2; exit 3'])).toThrow('failed: broken');
});
