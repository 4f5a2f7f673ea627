import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { repository } from '../../scripts/run';
import { listProjectFiles } from '../../server/project/sources';

/** Does `work` on a copy of a folder, by default the examples, since benchmarks of builds edit sources. */
export async function withCopy(folder = path.join(repository, 'examples'), work) {
  const copy = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-bench-')));
  const filter = (file) => !/(\/\.(git|cuda-build)|\.(pdf|docx?|dll|lib|bin|raw|p[gp]m|png|jpg|dat|mtx))$/.test(file);
  try {
    fs.cpSync(folder, copy, { recursive: true, filter });
    await work(copy);
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

const kernelStart = /^(?!\s*(?:\/\/|\*|#)).*\b__global__\b[^;{}\\]*\{/m;
let edits = 0;

function insertAfter(file, place, text) {
  fs.writeFileSync(
    file,
    fs.readFileSync(file, 'latin1').replace(place, (found) => found + text),
    'latin1',
  );
}

export function filesWithKernels({ folder }) {
  const files = listProjectFiles(folder)
    .filter((file) => /\.(cu|cuh|h)$/.test(file))
    .map((file) => path.join(folder, file));
  return files.filter((file) => kernelStart.test(fs.readFileSync(file, 'latin1')));
}

/** Adds a statement to the first kernel of a file. */
export const editKernel = (file) => insertAfter(file, kernelStart, ` if (clock() == ${++edits}) __threadfence();`);

/** The same on a line of its own, which changes `__LINE__` in all host code below it. */
export const addKernelLine = (file) => insertAfter(file, kernelStart, `\nif (clock() == ${++edits}) __threadfence();`);

export const editHost = (file) => insertAfter(file, /$/, `\nint benchmarkEdit${++edits}() { return ${edits}; }\n`);
