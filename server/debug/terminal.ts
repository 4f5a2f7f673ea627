import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { onPath } from '../toolchain/locations';

export interface Terminal {
  device: string;
  output: Readable;
  type(text: string): void;
  close(): void;
}

/** The shell holds the terminal open until descriptor 3 closes, which also happens if this process is killed. */
const holder = 'stty -echo -onlcr; tty; read _ <&3';

/**
 * A pseudo-terminal for the program, from util-linux's `script`. Into a pipe, printf would keep its text until the
 * program ends. Undefined where there is none to be had.
 */
export async function openTerminal(): Promise<Terminal | undefined> {
  const script = onPath('script');
  if (!script) return undefined;
  const child = spawn(script, ['-qfc', holder, '/dev/null'], {
    env: { ...process.env, SHELL: '/bin/sh' },
    stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
    detached: true,
  });
  const { stdin, stdout } = child;
  if (!stdin || !stdout) return undefined;
  stdin.on('error', () => undefined);
  const close = (): void => void child.stdio[3]?.destroy();
  await once(stdout, 'readable');
  const device = /^\/dev\/\S+/.exec(String(stdout.read()))?.[0];
  if (!device) return void close();
  return { device, output: stdout, type: (text) => void stdin.write(text), close };
}
