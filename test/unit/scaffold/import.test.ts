import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { findProjects } from '../../../server/project/find';
import { listProjectFiles } from '../../../server/project/sources';
import { importProject } from '../../../server/scaffold/import';
import { writeProject } from '../../../server/scaffold/write';
import { tempFolder } from '../../support/files';
import { manifest, qatests } from '../../support/programs';

function imported(files, prepare = () => undefined) {
  const root = tempFolder(files);
  prepare(root);
  const copy = path.join(root, 'copy');
  const result = importProject(findProjects(path.join(root, 'repo/samples/app'))[0], copy);
  return {
    ...result,
    project: findProjects(copy)[0],
    files: listProjectFiles(copy).sort(),
    read: (name, encoding = 'utf8') => fs.readFileSync(path.join(copy, name), encoding),
  };
}

const includes = (...folders) =>
  `  <includepaths>\n${folders.map((folder) => `    <path>${folder}</path>\n`).join('')}  </includepaths>\n`;

it('takes only what the sample uses, with the licence, and drops paths that lead nowhere', () => {
  const { files, read, notes } = imported({
    'repo/LICENSE': '',
    'repo/Common/used.h': '#ifdef _WIN32\n#include "GL/windows.h"\n#endif\n// #include "unused.h"\n',
    'repo/Common/GL/windows.h': '#include "../used.h"',
    'repo/Common/unused.h': '',
    'repo/Common/data/named.pgm': '',
    'repo/Common/data/other.pgm': '',
    'repo/samples/app/NsightEclipse.xml': manifest('app', includes('./', '../', '..\\..\\Common', '/usr/include')),
    'repo/samples/app/main.cu': '#include <used.h>\n#include <stdio.h>\nauto name = "named.pgm";',
    'repo/samples/app/Makefile': 'INCLUDES := -I../../Common',
  });
  expect(files).toEqual([
    'LICENSE',
    'NsightEclipse.xml',
    'data/named.pgm',
    'external/Common/GL/windows.h',
    'external/Common/used.h',
    'main.cu',
  ]);
  expect(read('NsightEclipse.xml')).toBe(manifest('app', includes('./', 'external/Common', '/usr/include')));
  expect(notes).toEqual([expect.stringContaining('Makefile')]);
});

it('keeps the bytes of a source whose include it rewrites, and reads a UTF-16 manifest', () => {
  const { read } = imported({
    'repo/samples/größe.h': '',
    'repo/samples/app/NsightEclipse.xml': Buffer.from(
      `\uFEFF<?xml version="1.0" encoding="UTF-16"?>${manifest('größe')}`,
      'utf16le',
    ),
    'repo/samples/app/src/main.cu': Buffer.concat([
      Buffer.from('// caf\xe9\r\n', 'latin1'),
      Buffer.from('#include "../../größe.h"\r\n'),
    ]),
  });
  expect(read('src/main.cu', 'latin1')).toContain('// caf\xe9\r\n');
  expect(read('src/main.cu')).toContain('#include "../external/größe.h"\r\n');
  expect(read('NsightEclipse.xml')).toBe(`<?xml version="1.0" encoding="UTF-8"?>${manifest('größe')}`);
});

it('follows includes in a source with old Mac line ends', () => {
  const { files } = imported({
    'repo/Common/used.h': '',
    'repo/samples/app/NsightEclipse.xml': manifest('app', includes('../../Common')),
    'repo/samples/app/main.cu': '// A comment\r#include <used.h>\r',
  });
  expect(files).toContain('external/Common/used.h');
});

it('copies nothing that is hidden or lies outside the checkout', () => {
  const { files, notes } = imported(
    {
      'private.txt': '',
      'private.h': '',
      'repo/.git/config': '',
      'repo/samples/app/NsightEclipse.xml': manifest(
        'app',
        '<files><file>../../../private.txt</file><file>../../.git/config</file></files>',
      ),
      'repo/samples/app/main.cu': '#include "../../../private.h"',
    },
    (root) => fs.symlinkSync(path.join(root, 'private.txt'), path.join(root, 'repo/samples/app/link.txt')),
  );
  expect(files).toEqual(['NsightEclipse.xml', 'main.cu']);
  expect(notes).toHaveLength(4);
});

it('takes the modules, headers and tests of a CMake sample', () => {
  const listfile = (up) =>
    `project(app CUDA)\nlist(APPEND CMAKE_MODULE_PATH "\${CMAKE_CURRENT_SOURCE_DIR}/${up}/cmake")\ninclude_directories(${up}/Common)\nadd_executable(app main.cu)\n`;
  const { files, read } = imported({
    'repo/test_args.json': '{ "app": { "args": ["-n", "1"] }, "other": { "skip": true } }',
    'repo/cmake/FindIt.cmake': '',
    'repo/Common/used.h': '',
    'repo/samples/app/CMakeLists.txt': listfile('../..'),
    'repo/samples/app/main.cu': '#include <used.h>',
  });
  expect(files).toEqual([
    'CMakeLists.txt',
    'external/Common/used.h',
    'external/cmake/FindIt.cmake',
    'main.cu',
    'test_args.json',
  ]);
  expect(read('CMakeLists.txt')).toBe(listfile('external'));
  expect(JSON.parse(read('test_args.json'))).toEqual({ app: { runs: [{ args: ['-n', '1'] }] } });
});

it('writes a manifest for plain sources whose headers it moves', () => {
  const { project } = imported({
    'repo/Common/used.h': '',
    'repo/samples/app/main.cu': '#include <used.h>\n#include "part.cu"\nint main() {}',
    'repo/samples/app/part.cu': 'int part() { return 0; }',
  });
  expect(project).toMatchObject({ name: 'app', sources: ['main.cu'], includePaths: [{ value: 'external/Common' }] });
});

it('takes a kernel that plain sources compile at run time', () => {
  const { files, project } = imported({
    'repo/Common/used.h': '',
    'repo/samples/app/main.cpp': '#include <nvrtc.h>\n#include <used.h>\nint main() { open("kernel.cu"); }',
    'repo/samples/app/kernel.cu': 'extern "C" __global__ void add() {}',
  });
  expect(files).toContain('kernel.cu');
  expect(project.sources).toEqual(['main.cpp']);
});

it('takes a file that a test names by its path', () => {
  const { files, project } = imported({
    'repo/.git/config': '',
    'repo/inputs/in.pgm': '',
    'repo/samples/app/NsightEclipse.xml': manifest('app', qatests('-file=../../inputs/in.pgm')),
    'repo/samples/app/main.cu': '',
  });
  expect(files).toContain('external/inputs/in.pgm');
  expect(project.tests).toEqual([['-file=external/inputs/in.pgm']]);
});

it('names a file that stands in the way of a folder', () => {
  const root = tempFolder({ data: '' });
  const contents = new Map([['data/a.pgm', Buffer.from('')]]);
  for (const folder of [root, path.join(root, 'data/app')])
    expect(() => writeProject(folder, contents, /^$/)).toThrow(`${path.join(root, 'data')} is a file`);
});

it('leaves nothing behind when a file cannot be written', () => {
  const root = tempFolder({ 'kept/notes.txt': '' });
  const contents = new Map([
    ['src/a.cu', Buffer.from('')],
    ['b.cu', { copyOf: path.join(root, 'missing') }],
  ]);
  for (const name of ['kept', 'new/deep'])
    expect(() => writeProject(path.join(root, name), contents, /^$/)).toThrow('ENOENT');
  expect(fs.readdirSync(root, { recursive: true })).toEqual(['kept', 'kept/notes.txt']);
});
