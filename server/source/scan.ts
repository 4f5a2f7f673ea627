/** What a C++ or CUDA source includes, calls and defines, read without a compiler: macros are not expanded. */
import { blankSource } from './blank';

export interface Include {
  /** As written between the quotes or angle brackets. */
  name: string;
  offset: number;
}

export interface Occurrence {
  name: string;
  offset: number;
  /** A definition is that of a function, a class or a macro. A mention is any other use, as of a type or a function's address. */
  role: 'call' | 'definition' | 'declaration' | 'mention';
}

export interface SourceScan {
  includes: Include[];
  occurrences: Occurrence[];
}

/** `names` is a pattern, without groups, for the identifiers of interest. */
export function scanSource(text: string, names: RegExp): SourceScan {
  const code = blankSource(text);
  const includes = [...code.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]/gm)].flatMap(({ 0: opening, index }) => {
    const offset = index + opening.length;
    const name = /^[^">\n]+(?=[">])/.exec(text.slice(offset, offset + 1000))?.[0];
    return name ? [{ name, offset }] : [];
  });
  const occurrences = [...code.matchAll(new RegExp(`\\b(?:${names.source})\\b`, 'g'))].flatMap(({ 0: name, index }) => {
    const role = roleAt(code, index, index + name.length);
    return role ? [{ name, offset: index, role }] : [];
  });
  return { includes, occurrences };
}

/** The farthest that a name's arguments are followed. */
const reach = 4000;
const startsExpression = /^(return|else|do|case|throw|co_return|co_await|co_yield|not|and|or)$/;

/** Undefined for a member of an object, which only shares the name. */
function roleAt(code: string, start: number, end: number): Occurrence['role'] | undefined {
  const before = textBefore(code, start);
  if (/(\.|->)$/.test(before)) return undefined;
  const line = before.slice(before.lastIndexOf('\n') + 1).trimStart();
  if (/^#\s*define$/.test(line)) return 'definition';
  if (/\b(class|struct)$/.test(line) && /^\s*[:{]/.test(code.slice(end, end + 40))) return 'definition';
  const opening = /^\s*(?:<<<[^;]*?>>>\s*|<[^;(){}]*>\s*)?\(/.exec(code.slice(end, end + 400))?.[0];
  if (!opening) return 'mention';
  // A type before the name makes it a declaration, but the last word of a directive is no type.
  const word = /(\w+)(?:\s*\*+|<[^;<>]*>)?$/.exec(line)?.[1];
  if (!word || line.startsWith('#') || startsExpression.test(word)) return 'call';
  if (line.endsWith('*') && /[=(,]|\breturn\b/.test(line)) return 'call';
  const rest = code.slice(closingParenthesis(code, end + opening.length) + 1, end + reach);
  return /^[\s\w]*\{/.test(rest) ? 'definition' : 'declaration';
}

/** The last of the code before `offset`, less white space. What qualifies a name, as in `::f`, is no type. */
function textBefore(code: string, offset: number): string {
  let end = offset;
  while (end > 0 && code.charCodeAt(end - 1) <= 32) end--;
  const text = code.slice(Math.max(0, end - 160), end);
  return text.endsWith('::') ? ';' : text;
}

/** The offset of the parenthesis that closes the one just before `offset`. */
export function closingParenthesis(code: string, offset: number): number {
  const limit = Math.min(code.length, offset + reach);
  for (let depth = 1; offset < limit; offset++) {
    if (code[offset] === '(') depth++;
    else if (code[offset] === ')' && --depth === 0) break;
  }
  return offset;
}
