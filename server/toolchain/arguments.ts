import { removedOptions, type RemovedOption } from '../../schemas/nvcc-options';
import type { NvccOption, NvccOptions } from './options';

/** One option of a command line, with its value. */
export interface NvccArgument {
  /** The index of its word, and of its last word: the two differ where the value stands alone. */
  first: number;
  last: number;
  /** As written, without the value. */
  name: string;
  value?: string;
  /** Absent if nvcc does not know the name. */
  option?: NvccOption;
  removed?: RemovedOption;
}

/** Groups words as nvcc does. Words that are not options, such as input files and `/W3`, are left out. */
export function readArguments(words: readonly string[], { byName }: NvccOptions): NvccArgument[] {
  const found: NvccArgument[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    if (!word.startsWith('-') || word === '-') continue;
    let [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    if (!byName.has(name) && /^-([DUILlO]|t(?=[\d$%[]))./.test(word)) [name, value] = [word.slice(0, 2), word.slice(2)];
    const option = byName.get(name);
    const removed = option ? undefined : removedOptions.find(({ names }) => names.includes(name));
    const first = index;
    const takesValue = option ? option.takes !== 'nothing' : removed?.takesValue;
    if (takesValue && value === undefined && index + 1 < words.length) value = words[++index];
    found.push({ first, last: index, name, value, option, removed });
  }
  return found;
}

/** The `arch` and `code` names in the value of `-arch`, `-code` or `-gencode`. Undefined for other options. */
export function targetsOf({ option, value = '' }: NvccArgument): { arch: string[]; code: string[] } | undefined {
  const names = (list = ''): string[] => list.split(/[,"[\]\\]+/).filter(Boolean);
  switch (option?.names[0]) {
    case '--gpu-architecture':
      return { arch: [value], code: [] };
    case '--gpu-code':
      return { arch: [], code: names(value) };
    case '--generate-code': {
      const keyword = (name: string): string[] =>
        [...value.matchAll(new RegExp(`(?:^|,)${name}=(.*?)(?=,\\w+=|$)`, 'g'))].flatMap((match) => names(match[1]));
      return { arch: keyword('arch'), code: keyword('code') };
    }
    default:
      return undefined;
  }
}
