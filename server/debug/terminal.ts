import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onPath } from '../toolchain/locations';

export interface Terminal {
  device: string;
  type(text: string): void;
  /** Settles once all output has been delivered. */
  close(): Promise<void>;
}

/** The shell holds the terminal open until descriptor 3 closes, which also happens if this process is killed. */
const holder = 'stty -echo -onlcr; tty; read _ <&3';

/**
 * A pseudo-terminal for the program, from util-linux's `script`. Into a pipe, printf would keep its text until the
 * program ends. Undefined where there is none to be had.
 */
export async function openTerminal(onOutput: (text: string) => void): Promise<Terminal | undefined> {
  const script = onPath('script');
  if (!script) return undefined;
  const child = spawn(script, ['-qfc', holder, '/dev/null'], {
    env: { ...process.env, SHELL: '/bin/sh' },
    stdio: ['pipe', 'pipe', 'ignore', 'pipe'],
    detached: true,
  });
  const { stdin, stdout } = child;
  if (!stdin || !stdout) return undefined;
  const closed = once(stdout, 'close').then(() => undefined);
  stdin.on('error', () => undefined);
  const close = (): Promise<void> => (child.stdio[3]?.destroy(), closed);
  const first = await Promise.race([once(stdout.setEncoding('utf8'), 'data'), closed]);
  const device = /^\/dev\/\S+/.exec(String(first?.[0]))?.[0];
  if (!device) return close().then(() => undefined);
  stdout.on('data', onOutput);
  return { device, type: (text) => void stdin.write(text), close };
}
