export interface Token {
  /** Without the brackets. */
  name: string;
  /** The offsets of the whole token, with every opening bracket before it. */
  start: number;
  end: number;
  /** The opening brackets that stay as text: one for each pair. */
  literal: string;
  /** An even number of opening brackets leaves the token as text. */
  isEscaped: boolean;
}

/** The `[Name]` tokens of a command-line template. */
export function tokensOf(template: string): Token[] {
  return [...template.matchAll(/(?<!\[)(\[+)([^[\]]+)\]/g)].map(
    ({ 0: whole, 1: brackets = '', 2: name = '', index }) => ({
      name,
      start: index,
      end: index + whole.length,
      literal: '['.repeat(brackets.length >> 1),
      isEscaped: brackets.length % 2 === 0,
    }),
  );
}

/** The tokens that are meant as references, unlike the brackets in `code=[sm_90,compute_90]` or `$([Class]::F())`. */
export function referencesOf(text: string): Token[] {
  return tokensOf(text).filter(
    ({ name, isEscaped, start }) =>
      !isEscaped &&
      /^\s*[\p{L}_][\p{L}\d_]*\s*$/u.test(name) &&
      !/^(sm|compute|lto)_\d/.test(name) &&
      !text.endsWith('$(', start),
  );
}

/** Parameters that every task has. A property of such a name only shows them in the property pages. */
export function isBuiltIn(name: string): boolean {
  return /^(AdditionalOptions|CommandLineTemplate)$/i.test(name);
}
