import { execFile } from 'node:child_process';
import path from 'node:path';

export interface Probe {
  ok: boolean;
  /** Standard output, then standard error. */
  text: string;
}

/** Asks a tool a short question, in English and away from the workspace. A tool that is missing or hangs is not `ok`. */
export function probe(command: string, args: readonly string[], input = ''): Promise<Probe> {
  const options = {
    // TMPDIR may name a folder that is gone, and no tool would start there.
    cwd: path.parse(process.execPath).root,
    env: { ...process.env, LC_ALL: 'C' },
    timeout: 15_000,
    maxBuffer: 64 << 20,
    windowsHide: true,
  };
  return new Promise((resolve) => {
    execFile(command, args, options, (error, stdout, stderr) => resolve({ ok: !error, text: stdout + stderr }))
      .stdin?.on('error', () => undefined)
      .end(input);
  });
}
