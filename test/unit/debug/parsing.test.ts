import { expect, test } from 'vitest';
import { parseHitCondition } from '../../../server/debug/breakpoints';
import { parseAccess } from '../../../server/debug/fault';

test.each([
  ['3', [3]],
  ['== 3', [3]],
  ['>3', [4, 5]],
  ['>=3', [3, 4, 5]],
  ['<3', [1, 2]],
  ['%2', [2, 4]],
])('the hit count %s stops at %j', (text, hits) => {
  expect([1, 2, 3, 4, 5].filter(parseHitCondition(text))).toEqual(hits);
});

test.each([
  ['ST.E desc[UR4][R2.64],R0', { register: 2, offset: 0n, bytes: 4n }],
  ['@!P0 LDG.E.128.CONSTANT R4, [R12.64+-0x10]', { register: 12, offset: -16n, bytes: 16n }],
  ['LD.E.U8.SYS R0, [R6+0x4]', { register: 6, offset: 4n, bytes: 1n }],
  ['STS [R3], R0', undefined],
  ['LDG.E R0, [R2.U32+UR4]', undefined],
])('the access of %s', (instruction, access) => {
  expect(parseAccess(instruction)).toEqual(access);
});
