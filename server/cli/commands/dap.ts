import { createRequire } from 'node:module';
import { parse, UsageError } from '../command';

export const help = `Usage: cuda-workbench dap

Serves cuda-gdb to any editor, over the Debug Adapter Protocol on standard input and output.
A launch request names a "program", or a "project" to build for Debug first.`;

export function run(args: string[]): number {
  if (parse(args, { stdio: { type: 'boolean' } }).positionals.length > 0)
    throw new UsageError('The editor names the program, in its launch request.');
  createRequire(__filename)('./debug.js');
  return 0;
}
