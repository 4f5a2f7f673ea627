import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const repository = path.resolve(import.meta.dirname, '../..');

/** Other people's files, read in place. Suites that need them use `describe.skipIf(!hasCorpus)`. */
export const corpus = path.resolve(repository, '../shared/corpus');
export const hasCorpus = fs.existsSync(corpus);

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries<string | Uint8Array>(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content, { mode: String(content.slice(0, 2)) === '#!' ? 0o755 : 0o644 });
  }
}

/** A folder holding `files` (relative path → content) that is removed when the current test ends. */
export function tempFolder(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(root, files);
  return root;
}
