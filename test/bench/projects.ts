import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { searchProjects } from '../../server/project/find';
import { searchIn } from '../../server/project/search';
import { cliCommand, command, compare, record } from './measure';

const source = `#include <cstdio>\n${'__global__ void k(int *p) { p[threadIdx.x] += 1; } // a kernel\n'.repeat(100)}int main() {}\n`;
const kinds = {
  manifests: (name) => ({ 'NsightEclipse.xml': `<entry><name>${name}</name></entry>`, 'main.cu': source }),
  CMake: (name) => ({ 'CMakeLists.txt': `project(${name} CUDA)\nadd_executable(${name} main.cu)`, 'main.cu': source }),
  'plain folders': () => ({ 'main.cu': source }),
  'C++ folders, three with a .cu': (name) => ({ 'a.cpp': source, ...(/^p[012]$/.test(name) && { 'main.cu': source }) }),
};

/** The whole search, and the longest stretch in which it cannot pause. Touching the files makes each run a first one. */
function timeSearches(root) {
  for (const [kind, filesOf] of Object.entries(kinds)) {
    const samples = { search: [], 'longest stretch': [] };
    for (let run = 0; run < 3; run++) {
      for (let index = 0; index < 2000; index++) {
        const folder = path.join(root, kind, `group${index % 40}`, `p${index}`);
        fs.mkdirSync(folder, { recursive: true });
        for (const [name, text] of Object.entries(filesOf(`p${index}`)))
          fs.writeFileSync(path.join(folder, name), text);
      }
      const search = searchIn(path.join(root, kind));
      const times = [performance.now()];
      while (!search.next().done) times.push(performance.now());
      samples.search.push(times.at(-1) - times[0]);
      samples['longest stretch'].push(Math.max(...times.slice(1).map((time, index) => time - times[index])));
    }
    record(`Search 2,000 ${kind}`, samples);
  }
}

/** Ten projects, evenly spread over those that build here, each from nothing and one after another. */
async function timeCMake(folder, scratch) {
  const all = searchProjects(folder).filter((project) => project.cmake?.root === project.folder);
  const ours = (project) => cliCommand(['build', project.folder, '--arch', 'sm_90']);
  const builds = (project) =>
    cliCommand(['build', project.folder, '--arch', 'sm_90'], { exitCodes: [0, 1] })().status === 0;
  const ten = Array.from({ length: 10 }, (_, index) => all.slice(Math.floor((index * all.length) / 10)).find(builds));
  const spread = [...new Set(ten)].filter(Boolean);
  if (spread.length === 0) return;
  const tree = path.join(scratch, 'tree');
  const theirs = (project) => {
    fs.rmSync(tree, { recursive: true, force: true });
    command('cmake', ['-S', project.folder, '-B', tree, '-G', 'Ninja', '-DCMAKE_CUDA_ARCHITECTURES=90'])();
    command('cmake', ['--build', tree])();
  };
  await compare(
    `Configure and build ${spread.map(({ name }) => name).join(', ')}`,
    {
      'cuda-workbench': () => spread.forEach((project) => ours(project)()),
      'cmake and ninja': () => spread.forEach(theirs),
    },
    { runs: 1, warmups: 0, before: cliCommand(['clean', ...spread.map((project) => project.folder)]) },
  );
}

/** With `--folder`, a copy of that folder is searched, and its CMake projects are built. */
export default async function ({ folder }) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-bench-')));
  try {
    if (!folder) return timeSearches(scratch);
    const copy = path.join(scratch, 'copy');
    fs.cpSync(folder, copy, { recursive: true, filter: (file) => !/\/\.(git|cuda-build)$/.test(file) });
    await compare(`Find ${searchProjects(copy).length} projects`, { search: () => searchProjects(copy) });
    await timeCMake(copy, scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
