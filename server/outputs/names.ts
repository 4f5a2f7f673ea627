/** What the name of an image, and the option that passes it to a program, say about its role. */
import path from 'node:path';
import { isImageName } from '../image/formats';

const referenceWords = ['ref', 'reference', 'gold', 'golden', 'expected', 'baseline'];
const hostWords = ['cpu', 'host'];
const outputWords = ['out', 'output', 'outputs', 'result', 'results', 'actual', 'gpu', 'cuda', 'device'];

/** "FlowGPU" is flow, gpu; "ref_09" is ref, 9. */
function wordsIn(text: string): string[] {
  const words = text.match(/\d+|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/^0+(?=\d)/, ''));
}

const wordsOf = (file: string): string[] => wordsIn(path.parse(file).name);
const hasAny = (words: string[], among: string[]): boolean => words.some((word) => among.includes(word));

export const soundsLikeReference = (file: string): boolean => hasAny(wordsOf(file), referenceWords);
export const soundsLikeHostResult = (file: string): boolean => hasAny(wordsOf(file), hostWords);
export const soundsLikeOutput = (file: string): boolean => hasAny(wordsOf(file), outputWords);

/** The words that say what an image shows, and not whose result it is. */
export function subjectOf(file: string): string[] {
  return wordsOf(file).filter((word) => !hasAny([word], [...referenceWords, ...hostWords, ...outputWords]));
}

export interface NamedImage {
  name: string;
  /** `-file=` names the reference in a manifest's tests, but elsewhere often an input. */
  option: 'reference' | 'file' | 'other';
}

/** The images among a program's arguments, as `-option=name`, `-option name` or alone. */
export function imagesIn(args: string[]): NamedImage[] {
  return args.flatMap((argument, index) => {
    const [, joined, name = ''] = /^(?:(-[^=]*)=)?(.*)$/s.exec(argument) ?? [];
    if (!isImageName(name)) return [];
    const words = wordsIn(joined ?? /^-[^=]*$/.exec(args[index - 1] ?? '')?.[0] ?? '');
    const option = hasAny(words, referenceWords) ? 'reference' : words.join() === 'file' ? 'file' : 'other';
    return [{ name: name.replaceAll('\\', '/'), option }];
  });
}
