import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { apisOf } from '../../../server/catalogue/calls';
import { filesOf, primaryFileOf, whitepaperOf } from '../../../server/catalogue/files';
import { groupProjects } from '../../../server/catalogue/groups';
import { requirementsOf } from '../../../server/catalogue/requirements';
import { search, searchable } from '../../../server/catalogue/search';
import { discoverToolchain } from '../../../server/toolchain/discover';
import { projectWith } from '../../support/projects';

const project = (folder, about = {}, name = path.basename(folder)) => ({
  name,
  folder,
  dependencies: [],
  libraries: [],
  about: { concepts: [], keywords: [], scopes: [], apis: [], ...about },
});
const outline = ({ groups, projects }) => [
  ...groups.map((group) => ({ [group.label]: outline(group) })),
  ...projects.map(({ name }) => name),
];

describe('groups', () => {
  it('joins lone folders, sorts numbers by value and keeps the programs of one folder together', () => {
    const projects = [
      project('/w/s/10/a'),
      project('/w/s/2/x/b'),
      project('/w/lab', {}, 'one'),
      project('/w/lab', {}, 'two'),
      project('/w'),
    ];
    expect(outline(groupProjects('folder', projects, [{ name: 'w', folder: '/w' }]))).toEqual([
      { lab: ['one', 'two'] },
      { s: [{ '2/x': ['b'] }, { 10: ['a'] }] },
      'w',
    ]);
  });

  it('puts a project under the innermost of several roots', () => {
    const roots = ['/w', '/w/in', '/empty'].map((folder) => ({ name: folder, folder }));
    const projects = [project('/w/a'), project('/w/in/a'), project('/gone/a')];
    expect(outline(groupProjects('folder', projects, roots))).toEqual([{ '/w': ['a'] }, { '/w/in': ['a'] }]);
  });

  it('lists a project under each of its concepts, in any letter case', () => {
    const projects = [
      project('/a', { concepts: ['Graphs', 'graphs', 'Atomics'] }),
      project('/b', { concepts: ['GRAPHS'] }),
      project('/c'),
    ];
    expect(outline(groupProjects('concept', projects, []))).toEqual([
      { Atomics: ['a'] },
      { graphs: ['a', 'b'] },
      { 'No concept': ['c'] },
    ]);
  });
});

describe('search', () => {
  const entries = [
    project('/prose', { description: 'A paragraph about shared memory.' }),
    project('/replay', { apis: ['cudaGraphLaunch'], keywords: ['C++11'] }),
    project('/tiles', { title: 'Graph tiles', concepts: ['Shared Memory'] }),
  ].map((entry) => searchable(entry));
  const found = (query) =>
    search(entries, query).map(({ project: { name }, reasons }) => [name, ...reasons].join(': '));

  it.each([
    ['which samples call cudaGraphLaunch?', ['replay: calls cudaGraphLaunch']],
    ['shared memory', ['tiles: concept Shared Memory', 'prose']],
    ['graphs', ['tiles', 'replay: calls cudaGraphLaunch', 'prose']],
    ['c++11', ['replay: keyword C++11']],
    ['tiles launch', []],
    ['', ['prose', 'replay', 'tiles']],
  ])('answers "%s"', (query, expected) => expect(found(query)).toEqual(expected));
});

it("finds the calls in the code, but not comments or the project's own functions", () => {
  const code =
    '__global__ void cudaOwn() { __syncthreads(); }\nint main() { /* cudaFree(0); */ cudaOwn<<<1, 1>>>(); cublasCreate(0); }';
  const listed = '<cuda_api_list><toolkit>cudaMalloc</toolkit></cuda_api_list>';
  expect(apisOf(projectWith(listed, { 'main.cu': code }))).toEqual(['cudaMalloc', '__syncthreads', 'cublasCreate']);
});

it('sorts files into sources, data and outputs, and finds misnamed ones', () => {
  const files = {
    'a.cu': '',
    'src/Kernel.cu': '',
    'inc/k.h': '',
    'data/in.bin': '',
    'out.pgm': '',
    'doc/paper.pdf': '',
    Makefile: '',
  };
  const loaded = projectWith('<primary_file>kernel.cu</primary_file><files><file>gone.bin</file></files>', files);
  const inside = (...names) => names.map((name) => path.join(loaded.folder, name));
  expect(filesOf(loaded)).toEqual({
    sources: inside('a.cu', 'inc/k.h', 'src/Kernel.cu'),
    data: inside('data/in.bin'),
    images: inside('out.pgm'),
  });
  expect([primaryFileOf(loaded), whitepaperOf(loaded)]).toEqual(inside('src/Kernel.cu', 'doc/paper.pdf'));
});

it('judges each requirement on its own', async () => {
  const body = `<supported_sm_architectures><from>9.0</from></supported_sm_architectures><libraries><library>m</library></libraries>
    <required_dependencies><dependency>screen</dependency><dependency>UVM</dependency></required_dependencies>`;
  const toolchain = { ...(await discoverToolchain({})), gpus: [{ name: 'T4', architecture: 'sm_75' }] };
  const options = { configuration: 'release', architectures: 'auto' };
  const { canBuild, verdict, rows } = requirementsOf({
    project: projectWith(body, { 'main.cu': '' }),
    toolchain,
    options,
  });
  expect([canBuild, verdict]).toEqual([false, expect.stringContaining('QNX')]);
  expect(Object.fromEntries(rows.map(({ topic, met }) => [topic, met]))).toStrictEqual({
    Platform: true,
    Toolkit: true,
    GPU: false,
    screen: false,
    UVM: undefined,
    Libraries: true,
  });
});
