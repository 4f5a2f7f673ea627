import { expect, it } from 'vitest';
import { shortened, untilTooLong } from '../../../server/testing/output';

it('keeps both ends of a long output', () => {
  expect(shortened('short')).toBe('short');
  const kept = shortened(`first${'.'.repeat(9e6)}last`);
  expect(kept.replaceAll('.', '')).toBe('first\n[output left out]\nlast');
  expect(kept.length).toBeLessThan(1.1e6);
});

it('stops showing an endless output, and says so once', () => {
  let shown = '';
  const write = untilTooLong((text) => (shown += text));
  for (let count = 0; count < 100; count++) write('.'.repeat(1 << 16));
  expect(shown.replaceAll('.', '')).toBe('\n[further output is not shown]\n');
  expect(shown.length).toBeLessThan(1.1e6);
});
