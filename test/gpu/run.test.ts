import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';

const examples = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-'));
fs.cpSync('examples', examples, { recursive: true });
after(() => fs.rmSync(examples, { recursive: true }));
const cli = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const setup = JSON.parse(cli('doctor', '--json').stdout);

test('doctor sees the GPU and its driver', () => {
  assert.match(setup.gpus[0].architecture, /^sm_\d+$/);
  assert.match(setup.driver.cudaVersion, /^\d+\.\d+$/);
});

test("the examples are built for this machine's GPU alone", () => {
  for (const { status, targets } of JSON.parse(cli('build', examples, '--json').stdout)) {
    assert.equal(status, 'built');
    assert.deepEqual(targets, { real: [setup.gpus[0].architecture], ptx: [] });
  }
});

for (const name of fs.readdirSync(examples).filter((entry) => !entry.includes('.'))) {
  test(`${name} matches its CPU reference`, () => {
    const { status, stdout } = cli('run', path.join(examples, name));
    assert.match(stdout, /PASSED/);
    assert.equal(status, 0);
  });
}

test('a program with no kernel image for the GPU gets an explanation', (context) => {
  const newest = setup.toolkit.architectures.at(-1);
  if (newest === setup.gpus[0].architecture) return context.skip('no architecture is newer than this GPU');
  const { status, stderr } = cli('run', path.join(examples, 'vector-add'), '--arch', newest);
  assert.notEqual(status, 0);
  assert.match(stderr, new RegExp(`has no kernel image for .*${setup.gpus[0].architecture}`));
});
