import { spawn } from 'node:child_process';
import path from 'node:path';
import { repository } from './files';

export const cliPath = path.join(repository, 'dist/cli.js');

/** Starts the built command line. `done` gives its exit code and output; `json` parses standard output. */
export function startCli(args, { input = '', env = {}, ...options } = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.end(input);
  const done = new Promise((resolve) =>
    child.on('close', (code) => resolve({ code, ...output, json: () => JSON.parse(output.stdout) })),
  );
  return { child, output, done };
}

export const cli = (args, options?) => startCli(args, options).done;
