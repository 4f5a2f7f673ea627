import { applyEdits, sortEdits } from '../xml/edits';
import { parseXml } from '../xml/parse';
import type { Edit, Span } from '../xml/tree';
import { editsOf, findingsOf } from './findings';
import type { Finding, Language, Source } from './language';

/** Fixes that touch the same text take a round each, and one fix can bring another finding to light. */
const maxRounds = 12;

/** The edits that apply every fix that is not a guess, and the titles of those fixes. */
export async function fixAll(language: Language, source: Source): Promise<{ edits: Edit[]; titles: string[] }> {
  const result = { edits: [] as Edit[], titles: [] as string[] };
  let { document } = source;
  for (let round = 0; round < maxRounds; round++) {
    const { edits, titles } = compatibleFixes(document.text, await findingsOf(language, { ...source, document }));
    if (edits.length === 0) break;
    const fixed = parseXml(applyEdits(document.text, edits));
    if (fixed.problems.length > 0) break;
    result.edits = compose(document.text, result.edits, edits);
    result.titles = result.titles.concat(titles);
    document = fixed;
  }
  return result;
}

function compatibleFixes(text: string, findings: Finding[]): { edits: Edit[]; titles: string[] } {
  // Even cells stand for the gaps between characters and odd ones for characters, so that insertions collide too.
  const taken = new Uint8Array(text.length * 2 + 1);
  const cellsOf = ({ start, end }: Span): Uint8Array =>
    start === end ? taken.subarray(start * 2, start * 2 + 1) : taken.subarray(start * 2 + 1, end * 2);
  const chosen = findings.flatMap(({ fixes }) => {
    const fix = fixes?.find(({ isGuess }) => !isGuess);
    const edits = fix ? editsOf(fix) : [];
    if (!fix || edits.some((edit) => cellsOf(edit).includes(1))) return [];
    for (const edit of edits) cellsOf(edit).fill(1);
    return [{ title: fix.title, edits }];
  });
  return { edits: chosen.flatMap(({ edits }) => edits), titles: chosen.map(({ title }) => title) };
}

/** One list of edits with the effect of `first`, which gives `middle`, followed by `second`. */
function compose(middle: string, first: Edit[], second: Edit[]): Edit[] {
  let shift = 0;
  const earlier = first.map(({ start, end, text }) => {
    const growth = text.length - (end - start);
    const written = { start: start + shift, end: start + shift + text.length, growth };
    shift += growth;
    return written;
  });
  const groups: (Span & { growth: number; edits: Edit[] })[] = [];
  for (const item of sortEdits([...earlier, ...second])) {
    let group = groups.at(-1);
    if (!group || group.end < item.start)
      groups.push((group = { start: item.start, end: item.end, growth: 0, edits: [] }));
    group.end = Math.max(group.end, item.end);
    if ('growth' in item) group.growth += item.growth;
    else group.edits.push({ start: item.start - group.start, end: item.end - group.start, text: item.text });
  }
  shift = 0;
  return groups.map(({ start, end, growth, edits }) => {
    const edit = { start: start - shift, end: end - shift - growth, text: applyEdits(middle.slice(start, end), edits) };
    shift += growth;
    return edit;
  });
}
