import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createTestQueue, runTest } from '../../../server/testing/run';
import { verdictOn } from '../../../server/testing/verdict';

it.each([
  [2, 'Starting\r\nThis needs SM 8.0.\r\nWaiving the run\r\n', 'This needs SM 8.0.'],
  [2, 'Starting\nWAIVED\n', 'WAIVED'],
  [2, '', 'The program waived the test (exit code 2) and gave no reason.'],
  [1, 'error: ref.bin not found\nFAILURE: 1 errors\n', 'Exit code 1: error: ref.bin not found'],
  [1, 'CUDA error at a.cu:3 code=35\nMax error: 0\n', 'Exit code 1: CUDA error at a.cu:3 code=35'],
  [139, 'Starting\n', 'Ended by SIGSEGV: Starting'],
])('finds the cause of exit code %i in %j', (code, output, reason) => {
  expect(verdictOn({ code, output }).reason).toBe(reason);
});

it('skips what is marked so, or needs more GPUs than there are unless a launcher finds them', async () => {
  const reasonFor = async (project, launcher = []) => {
    const build = { project, status: 'built', plan: { toolchain: { gpus: [{}] } } };
    return (await runTest({ project, args: [] }, build, { launcher }, async () => ({ reason: 'ran' }))).reason;
  };
  expect(await reasonFor({ testsSkipped: 'Marked.' })).toBe('Marked.');
  expect(await reasonFor({ gpusNeeded: 2 })).toBe('It needs 2 GPUs, and this machine has 1.');
  expect(await reasonFor({ gpusNeeded: 2 }, ['srun'])).toBe('ran');
});

it('keeps to the limit, with one test at a time in a folder', async () => {
  const queue = createTestQueue(2);
  const running = [];
  const seen = new Set();
  const run = async (folder) => {
    running.push(folder);
    seen.add(running.toSorted().join(''));
    await setImmediate();
    running.splice(running.indexOf(folder), 1);
  };
  await Promise.all([...'aaabbc'].map((folder) => queue({ project: { folder } }, () => run(folder))));
  expect([...seen]).toContain('ab');
  expect([...seen].filter((folders) => folders.length > 2 || folders[0] === folders[1])).toEqual([]);
});
