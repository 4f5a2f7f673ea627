import path from 'node:path';
import type { CodeLine, Origin } from './parse';

/** Code as it is shown. */
export interface Listing {
  text: string;
  /** For each line, the user's lines that it comes from, innermost first. */
  origins: Origin[][];
}

export interface Annotations {
  title: string;
  signatureOf: (symbol: string) => string;
  /** A file's absolute path and lines. Undefined if it is not the user's. */
  sourceOf: (file: string) => { file: string; lines: string[] } | undefined;
}

/** Puts each function's readable name, and each source line, as a comment above its code. */
export function annotate(code: CodeLine[], { title, signatureOf, sourceOf }: Annotations): Listing {
  const lines = [`// ${title}`];
  const origins: Origin[][] = [[]];
  const add = (text: string, from: Origin[] = []): void => {
    lines.push(text);
    origins.push(from);
  };
  let shown: Origin | undefined;
  for (const { text, starts, origins: all } of code) {
    const own = all.flatMap(({ file, line }) => {
      const source = sourceOf(file);
      return source ? [{ file: source.file, line }] : [];
    });
    const [inner] = own;
    if (starts) {
      add('');
      add(`// ${signatureOf(starts)}`);
      shown = undefined;
    }
    if (inner && (inner.file !== shown?.file || inner.line !== shown.line)) {
      const quoted = sourceOf(inner.file)?.lines[inner.line - 1]?.trim() ?? '';
      add(`    // ${path.basename(inner.file)}:${inner.line}: ${quoted}`, own);
      shown = inner;
    }
    add(text, own);
  }
  return { text: `${lines.join('\n')}\n`, origins };
}

/** The runs of a listing's lines, 0-based and inclusive, that come from a source line. */
export function runsFrom({ origins }: Listing, file: string, line: number): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const [index, own] of origins.entries()) {
    if (!own.some((origin) => origin.line === line && origin.file === file)) continue;
    const last = runs.at(-1);
    if (last?.[1] === index - 1) last[1] = index;
    else runs.push([index, index]);
  }
  return runs;
}
