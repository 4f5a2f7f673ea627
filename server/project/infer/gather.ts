import path from 'node:path';
import { isInside } from '../../files';
import { stemOf } from '../sources';
import type { Unit } from './includes';
import { outlineOfFile, type Outline } from './outline';
import type { Surroundings } from './surroundings';

interface Candidate {
  file: string;
  stem: string;
  outline: Outline;
  isBeside: boolean;
}

/**
 * Links as a linker does: a source joins if it defines what the program declares, and nothing that it has. A folder's
 * only program also takes the sources beside it, unless they plainly have nothing to do with it.
 */
export function gather(main: string, { folder, unitOf, helpers, helpersFor }: Surroundings, isOnly: boolean): Unit[] {
  const units: Unit[] = [];
  const [declared, signatures] = [new Set<string>(), new Set<string>()];
  const [seen, stems] = [new Set<string>(), new Set<string>()];
  const candidates = new Map<string, Candidate>();
  const consider = (files: string[]): void => {
    for (const file of files) {
      if (candidates.has(file)) continue;
      const isBeside = path.dirname(file) === path.dirname(main);
      candidates.set(file, { file, stem: stemOf(file), outline: outlineOfFile(file), isBeside });
    }
  };
  const add = (file: string): void => {
    const unit = unitOf(file);
    units.push(unit);
    for (const [included, outline] of unit.outlines) {
      if (seen.has(included)) continue;
      seen.add(included);
      stems.add(stemOf(included));
      // A source's prototypes of its own functions ask nothing of others.
      const own = new Set(included === file ? outline.definitions.map(({ name }) => name) : []);
      for (const name of outline.declared) if (!own.has(name)) declared.add(name);
      for (const { isUnique, signature } of outline.definitions) if (isUnique) signatures.add(signature);
      if (!isInside(folder, included)) consider(helpersFor(included));
    }
  };
  const fits = ({ file, outline: { hasMain, definitions } }: Candidate): boolean =>
    !seen.has(file) && !hasMain && !definitions.some(({ signature }) => signatures.has(signature));
  const isNeeded = ({ outline }: Candidate): boolean =>
    outline.definitions.some(({ declaredAs }) => declared.has(declaredAs));
  // Macros may hide what a source defines, and it may register itself with a framework.
  const mayBelong = ({ file, outline: { definitions, code } }: Candidate): boolean =>
    !definitions.some(({ isUnique }) => isUnique) ||
    [...unitOf(file).outlines.keys()].some((header) => seen.has(header)) ||
    (code.match(/\w+/g) ?? []).some((word) => declared.has(word));
  const isNear = ({ isBeside }: Candidate): boolean => isBeside;
  const isNamed = ({ stem }: Candidate): boolean => stems.has(stem);
  const first = (...tests: ((candidate: Candidate) => boolean)[]): string | undefined => {
    for (const candidate of candidates.values()) if (tests.every((holds) => holds(candidate))) return candidate.file;
    return undefined;
  };
  consider(helpers);
  for (let next: string | undefined = main; next;) {
    add(next);
    candidates.delete(next);
    next =
      first(isNear, isNamed, isNeeded, fits) ??
      first(isNamed, isNeeded, fits) ??
      first(isNear, isNeeded, fits) ??
      first(isNeeded, fits) ??
      (isOnly ? first(isNear, fits, mayBelong) : undefined);
  }
  return units;
}
