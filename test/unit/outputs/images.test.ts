import path from 'node:path';
import { expect, it } from 'vitest';
import { projectImages, trackOutputs } from '../../../server/outputs/images';
import { tempFolder, writeFiles } from '../../support/files';

const words = (text) => text.split(' ').filter(Boolean);
const files = (names) => Object.fromEntries(words(names).map((name) => [name, 'P2 1 1 1 0']));
const describeOutputs = (folder, outputs) =>
  outputs
    .map(({ file, reference }) =>
      [file, reference]
        .filter(Boolean)
        .map((each) => path.relative(folder, each))
        .join('→'),
    )
    .join(' ');

it.each([
  {
    name: 'leaves out what was there',
    had: 'a.ppm data/b.pgm',
    wrote: 'c.ppm data/deep/d.PGM notes.txt',
    found: 'c.ppm data/deep/d.PGM',
  },
  { name: 'notices a file written again unchanged', had: 'a.ppm', wrote: 'a.ppm', found: 'a.ppm' },
  { name: 'sorts frames by number', wrote: 'f10.ppm f2.ppm', found: 'f2.ppm f10.ppm' },
  {
    name: 'finds an output that an argument puts elsewhere',
    args: '-o .cache/a.ppm',
    wrote: '.cache/a.ppm',
    found: '.cache/a.ppm',
  },
  {
    name: 'takes the reference from the arguments',
    had: 'data/ref_7.ppm data/ref_8.ppm',
    args: '-radius=7 -file=ref_8.ppm',
    wrote: 'blur_7.ppm',
    found: 'blur_7.ppm→data/ref_8.ppm',
  },
  {
    name: "takes a test's -file for a reference",
    had: 'data/fp32.ppm data/fp64.ppm',
    args: '-file=fp32.ppm',
    test: '-file=fp32.ppm',
    wrote: 'image.ppm',
    found: 'image.ppm→data/fp32.ppm',
  },
  {
    name: 'takes no input for a reference',
    had: 'data/cat.ppm',
    args: '-file=cat.ppm',
    wrote: 'cat_out.ppm',
    found: 'cat_out.ppm',
  },
  {
    name: 'pairs a name with the same one under data',
    had: 'data/a.ppm data/b.ppm',
    args: '-file=a.ppm',
    test: '-file=a.ppm',
    wrote: 'a.ppm',
    found: 'a.ppm→data/a.ppm',
  },
  {
    name: 'pairs by endings',
    had: 'data/ref_00.ppm data/ref_09.ppm',
    wrote: 'level_00.ppm level_01.ppm level_09.ppm',
    found: 'level_00.ppm→data/ref_00.ppm level_01.ppm level_09.ppm→data/ref_09.ppm',
  },
  {
    name: 'pairs the only output with the only reference',
    had: 'data/in.pgm data/ref_turned.pgm',
    wrote: 'data/in_out.pgm',
    found: 'data/in_out.pgm→data/ref_turned.pgm',
  },
  { name: 'does not guess among references', had: 'data/ref_a.ppm data/ref_b.ppm', wrote: 'x.ppm', found: 'x.ppm' },
  {
    name: "pairs the GPU's result with the CPU's",
    had: 'data/frame10.ppm',
    wrote: 'FlowCPU.flo FlowGPU.flo',
    found: 'FlowGPU.flo→FlowCPU.flo',
  },
  {
    name: 'pairs with a reference that the run wrote',
    args: '--out a.ppm --reference b.ppm',
    wrote: 'a.ppm b.ppm',
    found: 'a.ppm→b.ppm',
  },
  {
    name: 'pairs a result that is saved under the name of its reference',
    had: 'data/ref_knn.ppm data/ref_nlm.ppm ref_nlm.ppm',
    args: '-kernel=1 -file=ref_knn.ppm',
    wrote: 'ref_knn.ppm',
    found: 'ref_knn.ppm→data/ref_knn.ppm',
  },
  {
    name: 'finds a result beside an input outside the folder',
    had: '../common/cat.pgm',
    args: '-input=../common/cat.pgm',
    wrote: '../common/cat_blur.pgm ../common/unrelated.pgm',
    found: '../common/cat_blur.pgm',
  },
  {
    name: 'follows a program that runs in a build folder, which holds a copy of the reference',
    had: 'data/ref.ppm build/CMakeCache.txt build/bin/data/ref.ppm',
    cwd: 'build/bin',
    wrote: 'build/bin/out.ppm',
    found: 'build/bin/out.ppm→build/bin/data/ref.ppm',
  },
  {
    name: 'still looks among the sources of a program that runs elsewhere',
    had: 'data/ref_1.ppm',
    cwd: '../build',
    wrote: '../build/out_1.ppm log.pgm',
    found: '../build/out_1.ppm→data/ref_1.ppm log.pgm',
  },
  { name: 'shows a reference that is all the run wrote', wrote: 'reference.ppm', found: 'reference.ppm' },
])('$name', async ({ had = '', args = '', test = '', cwd = '', wrote, found }) => {
  const folder = path.join(tempFolder({}), 'project');
  writeFiles(folder, files(had));
  const outputs = trackOutputs({ folder, dataFiles: [], tests: [words(test)] }, words(args), path.join(folder, cwd));
  // File times advance in ticks of a few milliseconds.
  await new Promise((resolve) => setTimeout(resolve, 20));
  writeFiles(folder, files(wrote));
  expect(describeOutputs(folder, outputs())).toBe(found);
});

it("sorts a project's images by role", () => {
  const root = tempFolder(
    files(
      'common/in.pgm p/photo.ppm p/data/cat.ppm p/data/fp32.ppm p/data/ref_2.ppm p/blur_2.ppm p/FlowGPU.flo p/FlowCPU.flo',
    ),
  );
  const folder = path.join(root, 'p');
  const project = { folder, dataFiles: ['../common/in.pgm', 'photo.ppm', 'missing.ppm'], tests: [['-file=fp32.ppm']] };
  const { outputs, references, inputs } = projectImages(project);
  const names = (list) => list.map((file) => path.relative(folder, file)).join(' ');
  expect(describeOutputs(folder, outputs)).toBe('blur_2.ppm→data/ref_2.ppm FlowGPU.flo→FlowCPU.flo');
  expect(names(references)).toBe('data/fp32.ppm data/ref_2.ppm FlowCPU.flo');
  expect(names(inputs)).toBe('../common/in.pgm data/cat.ppm photo.ppm');
  expect(projectImages(project, [{ file: path.join(folder, 'data/cat.ppm') }]).inputs).toHaveLength(2);
});

it("lists a run's outputs outside the folder, and guesses one that is named like a declared reference", () => {
  const root = tempFolder(files('build/out.ppm p/ref_a.ppm p/data/ref_a.ppm'));
  const folder = path.join(root, 'p');
  const known = ['build/out.ppm', 'build/deleted.ppm'].map((name) => ({ file: path.join(root, name) }));
  const { outputs } = projectImages({ folder, dataFiles: ['data/ref_a.ppm'], tests: [['-file=ref_a.ppm']] }, known);
  expect(describeOutputs(folder, outputs)).toBe('../build/out.ppm ref_a.ppm→data/ref_a.ppm');
});

it("takes the image that an output is named after for the run's input", () => {
  const folder = tempFolder(files('cat.pgm cat_edges.pgm out.pgm out_2.pgm'));
  const known = ['cat_edges.pgm', 'out_2.pgm'].map((name) => ({ file: path.join(folder, name) }));
  expect(projectImages({ folder, dataFiles: [], tests: [] }, known).inputs).toEqual([path.join(folder, 'cat.pgm')]);
});
