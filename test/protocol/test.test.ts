import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { XMLParser } from 'fast-xml-parser';
import { expect, it } from 'vitest';
import { cli, startCli } from '../support/cli';
import { tempFolder } from '../support/files';
import { manifest, obedientProgram, qatests } from '../support/programs';
import { tool } from '../support/tools';

const obedient = (folder, ...runs) => ({
  [`${folder}/NsightEclipse.xml`]: manifest('app', runs.length > 0 ? qatests(...runs) : ''),
  [`${folder}/main.c`]: obedientProgram,
});
const pidIn = (folder) => Number(fs.readFileSync(path.join(folder, 'pid'), 'utf8'));
const isRunning = (pid) => fs.existsSync(`/proc/${pid}`);

it('gives each run its status and reason, as text, JSON and JUnit', async () => {
  const root = tempFolder({
    ...obedient('a', 'pass', 'pass', 'waive', 'fail', 'crash', 'hang', 'draw -file=ref.pgm'),
    'a/data/ref.pgm': 'P2 2 1 255 10 20',
    ...obedient('b'),
    'broken/NsightEclipse.xml': manifest('broken'),
    'broken/main.c': 'int main() { return missing; }',
    'library/NsightEclipse.xml': manifest('library', '<type>lib</type>'),
    'library/code.c': 'int f() { return 1; }',
    'needy/NsightEclipse.xml': manifest('needy', '<libraries><library>nowhere</library></libraries>'),
    'needy/main.c': 'int main() {}',
  });
  const { code, json, stderr } = await cli(['test', '.', '--json', '--timeout', '1.5', '--junit', 'reports/all.xml'], {
    cwd: root,
  });
  expect(code).toBe(1);
  expect(json().map(({ name, args, status, reason }) => [name, args[0], status, reason?.split('\n')[0]])).toEqual([
    ['app', 'pass', 'passed', undefined],
    ['app', 'waive', 'skipped', 'Two GPUs are required.'],
    ['app', 'fail', 'failed', 'Exit code 3: Error: <sum> & "all" wrong \x01'],
    ['app', 'crash', 'failed', 'Ended by SIGABRT.'],
    ['app', 'hang', 'failed', 'Timed out after 1.5 s.'],
    ['app', 'draw', 'failed', 'Exit code 1.'],
    ['app', undefined, 'passed', undefined],
    ['broken', undefined, 'failed', expect.stringMatching(/^The build failed\. main\.c:1: .*missing/)],
    ['needy', undefined, 'skipped', expect.stringContaining('Missing the library nowhere')],
  ]);
  expect(isRunning(pidIn(path.join(root, 'a')))).toBe(false);
  expect(stderr).toContain('out.pgm against data/ref.pgm: 1 pixel differs, largest error 7');
  expect(stderr).toContain('5 failed, 2 passed, 2 skipped');

  const report = path.join(root, 'reports/all.xml');
  expect(spawnSync(tool('xmllint'), ['--noout', report]).status).toBe(0);
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(
    fs.readFileSync(report),
  );
  expect(testsuites).toMatchObject({ tests: '9', failures: '5', skipped: '2' });
  expect(testsuites.testsuite.map(({ name }) => name)).toEqual(['app (a)', 'app (b)', 'broken', 'needy']);
  expect(testsuites.testsuite[0].testcase[2]['system-out']).toContain('<sum> & "all" wrong');

  expect((await cli(['test', 'needy'], { cwd: root })).code).toBe(1);
  expect((await cli(['test', 'library'], { cwd: root })).stderr).toContain('nothing to test');
});

it('runs through a launcher, and counts a waived test as no failure', async () => {
  const root = tempFolder(obedient('a', 'env', 'waive'));
  const { code, stdout } = await cli(['test', root, '--launcher', 'env "LAUNCHED=a b"']);
  expect(stdout).toContain('1 passed, 1 skipped');
  expect(code).toBe(0);
  expect((await cli(['test', root, '--launcher', 'no-such-launcher', '--json'])).json()[0].reason).toMatch(
    /no-such-launcher.*not found/,
  );
});

it('runs several folders at once, and ends them all when interrupted', async () => {
  const root = tempFolder({ ...obedient('a', 'hang', 'pass'), ...obedient('b', 'hang') });
  const { child, done } = startCli(['test', root, '--parallel', '2']);
  const pids = () => ['a', 'b'].map((name) => pidIn(path.join(root, name)));
  await expect.poll(() => pids().every(Boolean), { timeout: 60_000 }).toBe(true);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/Cancelled\.\n$/) });
  await expect.poll(() => pids().some(isRunning)).toBe(false);
});

it('keeps the report and the log small when a program prints without end', async () => {
  const root = tempFolder({ ...obedient('a', 'babble'), 'all.xml': '<?xml version="1.0"?>\n<testsuites/>' });
  const { stdout } = await cli(['test', 'a', '--timeout', '1', '--junit', 'all.xml'], { cwd: root });
  expect(stdout).toContain('Timed out after 1 s.');
  expect(stdout.length).toBeLessThan(20_000);
  const report = fs.readFileSync(path.join(root, 'all.xml'), 'utf8');
  expect(report).toContain('on and on');
  expect(report.length).toBeLessThan(1_100_000);
});

it('replaces nothing but a report', async () => {
  const files = obedient('a');
  const root = tempFolder(files);
  for (const [file, text] of Object.entries(files)) {
    expect((await cli(['test', '--junit', file, 'a'], { cwd: root })).stderr).toContain('is not a JUnit report');
    expect(fs.readFileSync(path.join(root, file), 'utf8')).toBe(text);
  }
});

it.each([['--timeout=soon'], ['--parallel=0'], ['--launcher="'], ['--junit=.']])('refuses %s', async (option) => {
  expect((await cli(['test', tempFolder(obedient('a')), option])).code).toBe(2);
});
