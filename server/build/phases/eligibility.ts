import { readArguments } from '../../toolchain/arguments';
import { bundledNvccOptions } from '../../toolchain/options';
import type { Toolkit } from '../../toolchain/toolchain';
import { releaseOf } from '../../toolchain/version';
import type { Plan, Step } from '../types';

/** NVIDIA does not promise that the list of phases is stable. Objects were compared byte for byte with these. */
const knownReleases = ['12.9', '13.0'];

export const isKnownToolkit = ({ version }: Toolkit): boolean => knownReleases.includes(releaseOf(version));

/** Options that only change the arguments of phases, and neither add outputs nor make nvcc do work of its own. */
const knownOptions = new Set(
  `compile output-file compiler-bindir compiler-options ptxas-options generate-code threads frandom-seed x
  include-path system-include pre-include define-macro undefine-macro std optimize dopt debug device-debug generate-line-info
  relocatable-device-code extensible-whole-program maxrregcount use_fast_math ftz prec-div prec-sqrt fmad restrict
  expt-relaxed-constexpr extended-lambda expt-extended-lambda default-stream extra-device-vectorization cudart machine m64
  Werror Wreorder disable-warnings diag-suppress diag-warn diag-error Wno-deprecated-gpu-targets Wno-deprecated-declarations`
    .split(/\s+/)
    .map((name) => `--${name}`),
);

/** Why a step that compiles CUDA code must be left to nvcc, if it must. */
export function obstacleTo(
  { toolchain: { toolkit, hostCompiler, host, target }, options }: Plan,
  step: Step,
): string | undefined {
  if (options.compilerLauncher?.length) return 'a compiler launcher is set';
  // Phases that are run directly would lack whatever the wrapper sets up for them.
  if (toolkit.wrapped) return 'nvcc is a wrapper that does more than start the compiler';
  if (!isKnownToolkit(toolkit)) return `the phases of CUDA ${releaseOf(toolkit.version)} are not known`;
  if ([host, target].some(({ os, arch }) => os !== 'linux' || arch !== 'x86_64'))
    return 'the platform is not Linux on x86_64';
  if (hostCompiler.kind !== 'gcc' || !step.args.includes(hostCompiler.path))
    return 'the host compiler is not the gcc that was inspected';
  if (process.env.NVCC_PREPEND_FLAGS || process.env.NVCC_APPEND_FLAGS) return 'the environment adds flags to nvcc';
  if (step.args.some((word) => word.includes('code=lto_'))) return 'it is optimised at link time';
  const unknown = readArguments(step.args, bundledNvccOptions()).find(
    ({ option }) => !knownOptions.has(option?.names[0] ?? ''),
  );
  return unknown && `the flag ${unknown.name} is not known to be safe`;
}

const knownHostFlag = new RegExp(
  `^-(${[
    '[cgwx]|g\\d|ggdb\\d?|gdwarf-\\d|O\\w*|o|pthread|pedantic|isystem|std=.*|[DUI].*',
    'W[\\w+=-]+',
    'm(?!.*native)[\\w.=-]+',
    'f(no-)?(PI[CE]|pi[ce]|openmp|permissive|fast-math|strict-aliasing|omit-frame-pointer|exceptions|rtti|unroll-loops|wrapv|visibility.*|random-seed=.*)',
  ].join('|')})$`,
);

/** The first flag of the host compile that may write other files, or depend on the machine or on line numbers. */
export function unknownHostFlag(words: string[]): string | undefined {
  return words.slice(1).find((word) => /^[-@]/.test(word) && !knownHostFlag.test(word));
}
