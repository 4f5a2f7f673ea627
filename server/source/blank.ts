const tokens = new RegExp(
  [
    /\/\/[^\n]*(?:(?<=\\\r?)\n[^\n]*)*/,
    /\/\*[^]*?(?:\*\/|$)/,
    /\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)/,
    /"[^"\\\n]*(?:\\(?:\r\n|[^])[^"\\\n]*){0,100000}"?/,
    // A number is matched so that the separator in 1'000 starts no character literal.
    /\b\d\w*(?:'\w+)+/,
    /'(?:\\.|[^'\\\n]){1,10}'/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const blank = (text: string): string =>
  text.includes('\n') ? text.replace(/[^\n]+/g, ({ length }) => ' '.repeat(length)) : ' '.repeat(text.length);

/** C++ with spaces for its comments, its `#if 0` blocks and the insides of its literals. Every offset and line stays. */
export function blankSource(text: string): string {
  const code = text.replace(tokens, (token) => {
    if (/^\d/.test(token)) return token;
    return token.startsWith('/') || token.length < 2 || token.endsWith('\n')
      ? blank(token)
      : `"${blank(token.slice(1, -1))}"`;
  });
  return /#[ \t]*if[ \t]+0\b/.test(code) ? blankDisabled(code) : code;
}

function blankDisabled(code: string): string {
  let depth = 0;
  const lines = code.split('\n').map((line) => {
    const directive = /^\s*#\s*(if|el|endif)/.exec(line)?.[1];
    if (depth === 0) depth = /^\s*#\s*if\s+0\s*$/.test(line) ? 1 : 0;
    else if (directive === 'if') depth++;
    else if (directive === 'endif' || (directive === 'el' && depth === 1)) depth--;
    return depth > 0 ? blank(line) : line;
  });
  return lines.join('\n');
}
