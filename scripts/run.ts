import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import path from 'node:path';
import { messageOf, UserError } from '../server/errors';

export const repository = path.resolve(__dirname, '..');

/** Runs a program in the repository, on this terminal, and throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  const { status, signal, error } = spawnSync(program, args, { cwd: repository, stdio: 'inherit', ...options });
  if (status === 0) return;
  const cause = error?.message ?? signal ?? `exit code ${status}`;
  throw new UserError(`Failed (${cause}): ${[path.basename(program), ...args].join(' ')}`);
}

/** Runs scripts/<name>.ts. */
export function runScript(name: string, ...args: string[]): void {
  run(process.execPath, ['--import', 'tsx', `scripts/${name}.ts`, ...args]);
}

export function runMain(main: () => void | Promise<void>): void {
  Promise.resolve()
    .then(main)
    .catch((error: unknown) => {
      console.error(error instanceof UserError ? messageOf(error) : error);
      process.exitCode = 1;
    });
}
