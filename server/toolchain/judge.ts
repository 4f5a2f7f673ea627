import { closest, distance } from 'fastest-levenshtein';
import { architectureNumber, isAccepted, parseArchitecture } from './architecture';
import { readArguments, targetsOf, type NvccArgument } from './arguments';
import type { NvccOptions } from './options';
import type { Toolkit } from './toolchain';

export interface OptionProblem {
  kind: 'unknown' | 'removed' | 'value' | 'missing-value' | 'architecture';
  /** The words concerned, as inclusive indexes. */
  first: number;
  last: number;
  message: string;
  /** What to write instead of those words, where that is known. Empty: remove them. */
  replacement?: string;
  /** The architecture that was rejected, as written. */
  target?: string;
  /** The replacement does a different job, or corrects what may be a misspelling. */
  isGuess?: boolean;
}

type Verdict = Omit<OptionProblem, 'first' | 'last'>;

const numeric = /^--(optimize|maxrregcount|threads|split-compile.*|ftemplate-.*|jump-table-density)$/;
/** Text that a build system replaces later: $(Macro), %(Metadata), [value], a shell variable. */
const placeholder = /[$%`]|\[(?!(?:sm|compute|lto)_)[^\]]*\]/;

/**
 * What nvcc would reject among `words`, which are already split and unquoted. Nothing is run.
 * With bundled options, only those that left nvcc long ago are reported.
 */
export function judgeWords(words: readonly string[], options: NvccOptions): OptionProblem[] {
  const found = readArguments(words, options);
  const forwards = found.some(({ option }) => option?.names[0]?.startsWith('--forward-unknown-'));
  return found.flatMap((argument) => {
    const verdict = argument.option ? judgeValue(argument, options.toolkit) : judgeName(argument, options, forwards);
    return verdict ? [{ ...verdict, first: argument.first, last: argument.last }] : [];
  });
}

function judgeName(
  { name, value, removed }: NvccArgument,
  options: NvccOptions,
  forwards: boolean,
): Verdict | undefined {
  const { toolkit } = options;
  if (removed) {
    const interleaves = value?.includes('source=on');
    return {
      kind: 'removed',
      message: `${toolkit ? `nvcc ${toolkit.version}` : 'Current nvcc'} no longer has ${name}. ${removed.advice}`,
      replacement: interleaves ? '--source-in-ptx' : removed.replacement,
      isGuess: removed.isGuess,
    };
  }
  if (!toolkit || forwards || placeholder.test(name)) return undefined;
  const rejection = `nvcc ${toolkit.version} has no option ${name}.`;
  const suffix = value === undefined ? '' : `=${value}`;
  // gcc's -march is one letter from nvcc's -arch.
  const meant = name === '-march' ? undefined : intendedName(name, options);
  if (meant)
    return {
      kind: 'unknown',
      message: `${rejection} Did you mean ${meant}?`,
      replacement: meant + suffix,
      isGuess: bare(meant) !== bare(name),
    };
  if (/^-(W|f[a-zA-Z]|m[a-z]|pthread$|pedantic|g\d$|ggdb)/.test(name) && !name.includes(',')) {
    const replacement = `-Xcompiler=${name}${suffix}`;
    return { kind: 'unknown', message: `${rejection} Pass it to the host compiler: ${replacement}.`, replacement };
  }
  return { kind: 'unknown', message: rejection };
}

function bare(name: string): string {
  return name.replace(/^-+/, '');
}

function intendedName(name: string, { listed }: NvccOptions): string | undefined {
  const names = listed.flatMap((option) => option.names);
  const nearest = names.find((known) => bare(known) === bare(name)) ?? closest(name, names);
  return distance(bare(name), bare(nearest)) <= Math.min(2, Math.floor(bare(name).length / 5)) ? nearest : undefined;
}

function judgeValue(argument: NvccArgument, toolkit: Toolkit | undefined): Verdict | undefined {
  const { name, value, option } = argument;
  if (!toolkit || !option) return undefined;
  if (option.takes === 'nothing') {
    return value === undefined ? undefined : { kind: 'value', message: `${name} takes no value.` };
  }
  if (value === undefined) return { kind: 'missing-value', message: `${name} needs a value.` };
  if (value === '') return undefined;
  if (targetsOf(argument)) return judgeTargets(argument, toolkit);
  if (placeholder.test(value)) return undefined;
  if (numeric.test(option.names[0] ?? '') && !/^[+-]?(\d+|0x[\da-f]+)$/i.test(value)) {
    return { kind: 'value', message: `${name} takes a number, not "${value}".` };
  }
  const { values } = option;
  const wrong = values && (option.takes === 'list' ? value.split(',') : [value]).find((item) => !values.includes(item));
  if (!wrong) return undefined;
  return {
    kind: 'value',
    message: `nvcc ${toolkit.version} rejects "${wrong}" for ${name}. It allows ${values.join(', ')}.`,
  };
}

function judgeTargets(argument: NvccArgument, { version, architectures }: Toolkit): Verdict | undefined {
  const { name, value = '', option } = argument;
  if (placeholder.test(value)) return undefined;
  const { arch = [], code = [] } = targetsOf(argument) ?? {};
  const generates = option?.names[0] === '--generate-code';
  const numberOf = (target: string): number =>
    architectureNumber(parseArchitecture(target.replace('lto', 'sm')) ?? 'sm_0');
  const accepts = (target: string): boolean =>
    option?.values?.includes(target) ??
    (/^(sm|compute|lto)_\d+[af]?$/.test(target) && isAccepted(`sm_${target.split('_')[1]}`, architectures));
  const rejected = [...arch, ...code].find((target) => !accepts(target));
  if (rejected) {
    const range = `${architectures[0]} to ${architectures.at(-1)}`;
    return {
      kind: 'architecture',
      target: rejected,
      message: `nvcc ${version} does not support ${rejected}. It supports ${range}.`,
    };
  }
  if (!generates) return undefined;
  const [virtual] = arch;
  if (!virtual?.startsWith('compute_') || code.length === 0) {
    return { kind: 'value', message: `${name} takes arch=compute_NN,code=sm_NN.` };
  }
  if (/code=\w+,(sm|compute|lto)_/.test(value)) {
    return { kind: 'value', message: `Several codes for one ${name} need brackets: code=[${code.join(',')}].` };
  }
  const older = code.find((target) => numberOf(target) < numberOf(virtual));
  return older ? { kind: 'value', message: `${older} cannot be generated from the newer ${virtual}.` } : undefined;
}
