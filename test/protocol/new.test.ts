import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { cli } from '../support/cli';
import { tempFolder } from '../support/files';
import { manifest } from '../support/programs';

it('creates a project that is named after its folder and passes its checks', async () => {
  const cwd = tempFolder();
  expect((await cli(['new', 'a/R&D filter', '--template', 'image-filter'], { cwd })).code).toBe(0);
  const folder = path.join(cwd, 'a/R&D filter');
  expect(fs.readdirSync(folder)).toEqual(['.gitignore', 'NsightEclipse.xml', 'image.cpp', 'image.h', 'main.cu']);
  expect(fs.readFileSync(path.join(folder, '.gitignore'), 'utf8')).toBe('/*.ppm\n');
  expect((await cli(['check', folder, '--json'])).json()).toEqual([]);
  expect((await cli(['build', folder, '--dry-run', '--json'])).json()).toMatchObject([
    { name: 'R&D filter', status: 'built' },
  ]);
});

it('fills a fresh repository, and overwrites nothing', async () => {
  const cwd = tempFolder({ 'fresh/.gitignore': 'mine', 'used/other.cu': '', 'clash/image.h': 'mine' });
  const create = (folder) => cli(['new', folder, '--template', 'image-filter'], { cwd });
  expect((await create('fresh')).code).toBe(0);
  expect(fs.readFileSync(path.join(cwd, 'fresh/.gitignore'), 'utf8')).toBe('mine');
  expect(await create('used')).toMatchObject({ code: 1, stderr: expect.stringContaining('already holds other.cu') });
  expect(await create('clash')).toMatchObject({ code: 1, stderr: expect.stringContaining('image.h already exists') });
  expect(fs.readdirSync(path.join(cwd, 'clash'))).toEqual(['image.h']);
  expect(await create('a,b')).toMatchObject({ code: 1, stderr: expect.stringContaining('Choose another name') });
  expect(await cli(['new', 'x', '--template', 'y'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('vector-add'),
  });
});

it('imports a sample that runs once its checkout is gone', async () => {
  const cwd = tempFolder({
    'checkout/Common/helper.h': '#include "detail/part.c"\nint shared(void);\n',
    'checkout/Common/detail/part.c': 'int part(void) { return 1; }\n',
    'checkout/Common/shared.c': 'int shared(void) { return 2; }\n',
    'checkout/Common/data/input.txt': '7',
    'checkout/Samples/near.h': '#define NEAR 4\n',
    'checkout/Samples/app/NsightEclipse.xml': manifest(
      'app',
      '<cflags><flag>-I../../Common</flag></cflags><sources><extracompilation>..\\..\\Common\\shared.c</extracompilation></sources>',
    ),
    'checkout/Samples/app/main.c': `#include <stdio.h>\n#include <helper.h>\n#include "../near.h"
      int main() { printf("%d %c", part() + shared() + NEAR, fgetc(fopen("../../Common/data/input.txt", "r"))); return 0; }`,
  });
  expect((await cli(['new', 'copy', '--from', 'checkout/Samples/app'], { cwd })).code).toBe(0);
  fs.rmSync(path.join(cwd, 'checkout'), { recursive: true });
  expect(await cli(['run', 'copy'], { cwd })).toMatchObject({ code: 0, stdout: '7 7' });
});
