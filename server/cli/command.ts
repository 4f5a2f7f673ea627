import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf, UserError } from '../errors';

/** What each module in commands/ exports. */
export interface Command {
  /** Shown for --help, and after a usage error. */
  help: string;
  /** Gives the exit code. */
  run(args: string[]): Promise<number> | number;
}

/** Ends the program with exit code 2. */
export class UsageError extends UserError {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Parsed<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

export function parse<const Given extends Options>(args: string[], options: Given): Parsed<Given> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(messageOf(error).replace(/\. To specify a positional.*/s, '.'));
  }
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** A command's own arguments, and those after `--`. */
export function splitAtDashes(args: string[]): [string[], string[]] {
  const at = args.includes('--') ? args.indexOf('--') : args.length;
  return [args.slice(0, at), args.slice(at + 1)];
}
