import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { loadManifestProject } from '../../../server/project/from-manifest';
import { corpus, hasCorpus, tempFolder } from '../../support/files';
import { manifestOf, projectWith } from '../../support/projects';

const load = (content) =>
  loadManifestProject(
    path.join(tempFolder({ 'p/NsightEclipse.xml': content, 'p/main.cu': '' }), 'p/NsightEclipse.xml'),
  );

test('sources are all below the folder, plus extra, less ignored, nested projects and build trees', () => {
  const names = [
    'a.cu',
    'src/b.cpp',
    'src/skip.c',
    'c.h',
    'old/d.cu',
    'inner/NsightEclipse.xml',
    'inner/e.cu',
    'build/CMakeCache.txt',
    'build/f.cu',
    '.cuda-build/g.cu',
    'CMakeFiles/h.cu',
    '.common/i.cpp',
  ];
  const body =
    '<sources><ignore>skip.c</ignore><ignore>old\\d.cu</ignore><extracompilation>.common\\i.cpp</extracompilation></sources>';
  expect(projectWith(body, Object.fromEntries(names.map((name) => [name, '']))).sources).toEqual([
    'a.cu',
    'src/b.cpp',
    '.common/i.cpp',
  ]);
});

test('links to folders are followed, and loops are not', () => {
  const { file, folder } = projectWith('');
  fs.symlinkSync(tempFolder({ 'shared.cu': '' }), path.join(folder, 'linked'));
  for (const [name, target] of Object.entries({ self: '.', up: '..', loop: 'loop' }))
    fs.symlinkSync(target, path.join(folder, name));
  expect(loadManifestProject(file).sources).toEqual(['main.cu', 'linked/shared.cu']);
});

test('a flat manifest whose name is a title is named after its folder', () => {
  expect(load('<entry><name>Box Filter / NPP</name><minspec>SM 2.0</minspec></entry>')).toMatchObject({
    name: 'p',
    errors: [],
    architectureLimits: { from: 'sm_20' },
    about: { title: 'Box Filter / NPP' },
  });
});

test("tests' arguments are split as a shell would, with Windows paths kept whole", () => {
  expect(projectWith('<qatests><qatest/><qatest>-in=data\\a.ppm "two words"</qatest></qatests>').tests).toEqual([
    [],
    ['-in=data/a.ppm', 'two words'],
  ]);
});

test.each([
  ['<entry>\n<name>a</nam></entry>', 2, /not well-formed/],
  ['<project/>', 1, /<entry>/],
  [manifestOf('', '../../up'), 2, /plain file name/],
  [manifestOf('<type>app</type>'), 3, /exe, lib and dll/],
  [manifestOf('<ptx>none</ptx>'), 3, /No source/],
  [manifestOf('<cflags><flag>-D"x</flag></cflags>'), 3, /quote/],
  [
    manifestOf('<compilations><static><src>main.o</src><target>/tmp/x.a</target></static></compilations>'),
    3,
    /plain file name/,
  ],
])('%j is an error', (content, line, message) => {
  expect(load(content).errors).toMatchObject([{ line, message: expect.stringMatching(message) }]);
});

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, 'latin1')],
])('reads %s', (_, encode) => expect(load(encode(manifestOf('', 'café')))).toMatchObject({ name: 'café', errors: [] }));

describe.skipIf(!hasCorpus)('real manifests', () => {
  test('lack nothing but their sources', () => {
    const projects = globSync('manifests/**/NsightEclipse.xml', { cwd: corpus, absolute: true }).map(
      loadManifestProject,
    );
    expect(projects.length).toBeGreaterThan(200);
    expect(projects.flatMap(({ errors }) => errors).filter(({ message }) => !/source|no \.cu/.test(message))).toEqual(
      [],
    );
  });
});
