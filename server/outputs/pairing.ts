import path from 'node:path';
import { soundsLikeHostResult, soundsLikeReference, subjectOf } from './names';

export interface Output {
  file: string;
  reference?: string;
}

export interface Candidates {
  /** The references that this run's arguments name. */
  named: string[];
  /** Those that the arguments of any test name. */
  tested: string[];
  /** The project's other images. */
  others: string[];
}

const kindOf = (file: string): string => path.extname(file).toLowerCase();

/**
 * Gives each output its reference, where the names leave no doubt. A program may write the reference too, which then
 * is no output of its own.
 */
export function pair(written: string[], { named, tested, others }: Candidates): Output[] {
  const isReference = (file: string): boolean =>
    named.includes(file) || tested.includes(file) || soundsLikeReference(file);
  const mayBeReference = (file: string): boolean => isReference(file) || soundsLikeHostResult(file);
  const results = written.filter((file) => !mayBeReference(file));
  const isResult = new Set(results);
  const pool = [...new Set([...named, ...written.filter(mayBeReference), ...tested, ...others])].filter(
    (file) => !isResult.has(file),
  );
  const references = pool.filter(mayBeReference);
  const subjects = new Map([...results, ...pool].map((file) => [file, subjectOf(file)]));
  const sameSubject = (a: string, b: string): boolean => subjects.get(a)?.join() === subjects.get(b)?.join();
  const endsLike = (file: string, reference: string): boolean => {
    const ending = subjects.get(reference) ?? [];
    return ending.length > 0 && subjects.get(file)?.slice(-ending.length).join() === ending.join();
  };

  function referenceOf(file: string): string | undefined {
    const only = (files: string[]): string | undefined => {
      const alike = files.filter((other) => kindOf(other) === kindOf(file));
      return alike.length === 1 ? alike[0] : undefined;
    };
    const alone = results.every((other) => other === file || kindOf(other) !== kindOf(file));
    return (
      (results.length === 1 && named.length === 1 ? named[0] : undefined) ??
      only(references.filter((other) => written.includes(other) && sameSubject(file, other))) ??
      only(pool.filter((other) => path.basename(other) === path.basename(file))) ??
      only(references.filter((other) => sameSubject(file, other))) ??
      only(references.filter((other) => isReference(other) && endsLike(file, other))) ??
      (alone ? only(references.filter(isReference)) : undefined)
    );
  }

  const outputs: Output[] = results.map((file) => ({ file, reference: referenceOf(file) }));
  const used = new Set(outputs.map(({ reference }) => reference));
  const unused = written.filter((file) => mayBeReference(file) && !used.has(file));
  return [...outputs, ...unused.map((file) => ({ file }))];
}
