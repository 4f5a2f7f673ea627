import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { repository, tempFolder } from '../../support/files';

const lock = (packages) => JSON.stringify({ packages });
const wanted = lock({ '': {}, 'node_modules/a': { version: '2.0.0' }, 'node_modules/other-os': { optional: true } });
const installed = (version) => ({ 'node_modules/.package-lock.json': lock({ 'node_modules/a': { version } }) });

function install(files, linkTarget?) {
  const cwd = tempFolder({ 'package-lock.json': wanted, 'bin/npm': '#!/bin/sh\necho npm "$@"', ...files });
  if (linkTarget) fs.symlinkSync(linkTarget, path.join(cwd, 'node_modules'));
  const options = { cwd, env: { PATH: path.join(cwd, 'bin') }, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [path.join(repository, 'scripts/install.mjs')], options);
}

test('leaves a matching install alone', () => {
  expect(install(installed('2.0.0'))).toMatchObject({ status: 0, stdout: '' });
});

test.each([{}, installed('1.0.0')])('installs when packages are missing or differ', (files) => {
  expect(install(files).stdout).toContain('npm ci --ignore-scripts');
});

test('never installs through a link', () => {
  const shared = path.join(tempFolder(installed('1.0.0')), 'node_modules');
  expect(install({}, shared)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('is a link') });
});
