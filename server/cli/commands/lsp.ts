import { createRequire } from 'node:module';
import { parse, UsageError } from '../command';

export const help = `Usage: cuda-workbench lsp --stdio [OPTIONS]

Serves manifests and rule files to any editor, over the Language Server Protocol.

  --toolkit DIR   the CUDA toolkit to check against
  --untrusted     start no process: use bundled data instead of the toolkit's`;

export function run(args: string[]): number {
  const [flag, text] = [{ type: 'boolean' }, { type: 'string' }] as const;
  const { values } = parse(args, { stdio: flag, untrusted: flag, toolkit: text, clientProcessId: text });
  if (!values.stdio) throw new UsageError('Add --stdio.');
  // The server is a bundle of its own, which reads these options from the command line.
  createRequire(__filename)('./lsp.js');
  return 0;
}
