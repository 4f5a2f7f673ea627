import path from 'node:path';
import { parseArchitectureChoice } from '../build/targets';
import type { BuildOptions } from '../build/types';
import { messageOf } from '../errors';
import { splitWords } from '../project/words';
import type { ToolchainOptions } from '../toolchain/discover';
import { UsageError, type parse } from './command';

export const toolchainFlags = {
  toolkit: { type: 'string' },
  'host-compiler': { type: 'string' },
  target: { type: 'string' },
} as const;

/** For every command that builds. */
export const buildFlags = {
  ...toolchainFlags,
  debug: { type: 'boolean' },
  arch: { type: 'string' },
  jobs: { type: 'string', short: 'j' },
  sysroot: { type: 'string' },
  'compiler-launcher': { type: 'string' },
  'plain-nvcc': { type: 'boolean' },
  verbose: { type: 'boolean', short: 'v' },
} as const;

export const toolchainHelp = `  --toolkit DIR            the CUDA toolkit's folder
  --host-compiler FILE     the host C++ compiler
  --target aarch64         cross-compile`;

export const buildHelp = `Build options:
  --debug                  build Debug (-g -G) and not Release
  --arch LIST              sm_86,sm_90 or native or manifest (default: this machine's GPUs, else the manifest's)
  -j, --jobs N             tools to run at once (default: all processors)
  -v, --verbose            show the commands
  --plain-nvcc             let nvcc run its phases one after another
${toolchainHelp}
  --sysroot DIR            the target's root file system
  --compiler-launcher CMD  put before each compile, such as ccache`;

export type BuildValues = ReturnType<typeof parse<typeof buildFlags>>['values'];

/** A mistake in an option's value is bad usage. */
export function asUsage<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export function toolchainOptionsOf({ toolkit, target, 'host-compiler': hostCompiler }: BuildValues): ToolchainOptions {
  if (target !== undefined && target !== 'aarch64' && target !== 'x86_64')
    throw new UsageError('--target is aarch64 or x86_64.');
  return { toolkit, hostCompiler, target };
}

export function buildOptionsOf(values: BuildValues): BuildOptions {
  return asUsage(() => ({
    configuration: values.debug ? 'debug' : 'release',
    architectures: parseArchitectureChoice(values.arch ?? 'auto'),
    compilerLauncher: splitWords(values['compiler-launcher'] ?? ''),
    sysroot: values.sysroot && path.resolve(values.sysroot),
  }));
}

export function jobsOf({ jobs }: BuildValues): number | undefined {
  if (jobs !== undefined && !/^[1-9]\d*$/.test(jobs)) throw new UsageError('--jobs takes a whole number from 1.');
  return jobs ? Number(jobs) : undefined;
}
