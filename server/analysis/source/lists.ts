/** Splits arguments or parameters at the commas that no bracket encloses. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let angles = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(/->|<[<=]|[([{<>}\]),]/g)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (depth > 0) continue;
    else if (token === '<' && text.includes('>', index)) angles++;
    else if (token === '>' && angles > 0) angles--;
    else if (token === ',' && angles === 0) {
      items.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  const last = text.slice(start).trim();
  return last || items.length > 0 ? [...items, last] : [];
}

/** What precedes the brackets that end `text`, and what they hold. Undefined if it ends otherwise. */
export function splitAtLastGroup(text: string, brackets: '()' | '<>'): [before: string, inside: string] | undefined {
  if (text.at(-1) !== brackets[1]) return undefined;
  for (let depth = 0, index = text.length - 1; index >= 0; index--) {
    if (text[index] === brackets[1]) depth++;
    else if (text[index] === brackets[0] && --depth === 0) return [text.slice(0, index), text.slice(index + 1, -1)];
  }
  return undefined;
}
