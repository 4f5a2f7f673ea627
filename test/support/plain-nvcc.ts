import fs from 'node:fs';
import path from 'node:path';
import { keepFolderOf } from '../../server/build/phases/compile';
import { execute } from '../../server/process/execute';

/** Compiles a step with nvcc alone, with the same flags and intermediate folder. Gives the object and the messages. */
export async function compileWithPlainNvcc({ project: { folder } }, step) {
  const keep = path.join(folder, keepFolderOf(step));
  const object = `${step.output}.plain`;
  fs.mkdirSync(keep, { recursive: true });
  // Threads and -MD change the order of messages, and nothing else.
  const own = step.args.slice(0, -1).filter((word) => word !== '--threads=0');
  const args = [
    ...own,
    object,
    ...step.reportArgs.filter((word) => word.startsWith('-Xptxas')),
    '--keep',
    '--keep-dir',
    keepFolderOf(step),
  ];
  const { code, output } = await execute({ command: step.command, args, cwd: folder, env: { LC_ALL: 'C' } });
  fs.rmSync(keep, { recursive: true });
  return { code, output, object: code === 0 ? fs.readFileSync(path.join(folder, object)) : undefined };
}

export const withoutTimings = (log) => log.replace(/Compile time = [\d.]+/g, '');
