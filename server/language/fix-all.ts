import { applyEdits, sortEdits } from '../xml/edits';
import { parseXml } from '../xml/parse';
import type { Edit, Span } from '../xml/tree';
import { changesOf, findingsOf } from './findings';
import type { FileEdits, Finding, Language, Source } from './language';

/** Fixes that touch the same text take a round each, and one fix can bring another finding to light. */
const maxRounds = 12;

/** The changes that apply every fix that is not a guess, and the titles of those fixes. */
export async function fixAll(
  language: Language,
  source: Source,
): Promise<{ edits: Edit[]; elsewhere: FileEdits[]; titles: string[] }> {
  /** By file, with the text as the edits leave it. This document's key is undefined. */
  const changes = new Map<string | undefined, FileEdits & { result: string }>();
  const disk = { ...source.disk, read: (file: string) => changes.get(file)?.result ?? source.disk.read(file) };
  let titles: string[] = [];
  let { document } = source;
  for (let round = 0; round < maxRounds; round++) {
    const chosen = compatibleFixes(document.text, await findingsOf(language, { ...source, document, disk }));
    if (chosen.titles.length === 0) break;
    document = parseXml(applyEdits(document.text, chosen.changes.get(undefined)?.edits ?? []));
    if (document.problems.length > 0) break;
    for (const [file, { text, edits }] of chosen.changes) {
      const earlier = changes.get(file) ?? { text, edits: [] };
      changes.set(file, {
        file,
        text: earlier.text,
        edits: compose(text, earlier.edits, edits),
        result: applyEdits(text, edits),
      });
    }
    titles = titles.concat(chosen.titles);
  }
  const elsewhere = [...changes.values()].filter(({ file, edits }) => file !== undefined && edits.length > 0);
  return { edits: changes.get(undefined)?.edits ?? [], elsewhere, titles };
}

function compatibleFixes(
  text: string,
  findings: Finding[],
): { changes: Map<string | undefined, FileEdits>; titles: string[] } {
  const changes = new Map<string | undefined, FileEdits & { taken: Uint8Array }>();
  const titles: string[] = [];
  // Findings with one cause may share a fix.
  for (const fix of new Set(findings.map(({ fixes }) => fixes?.find(({ isGuess }) => !isGuess)))) {
    const wanted = (fix ? changesOf(fix, text) : []).flatMap(({ file, text, edits }) => {
      const change = changes.get(file) ?? { text, edits: [], taken: new Uint8Array(text.length * 2 + 1) };
      changes.set(file, change);
      return edits.map((edit) => ({ edit, change, cells: cellsOf(change.taken, edit) }));
    });
    if (!fix || wanted.length === 0 || wanted.some(({ cells }) => cells.includes(1))) continue;
    titles.push(fix.title);
    for (const { edit, change, cells } of wanted) {
      cells.fill(1);
      change.edits.push(edit);
    }
  }
  return { changes, titles };
}

/** Even cells stand for the gaps between characters and odd ones for characters, so that insertions collide too. */
function cellsOf(taken: Uint8Array, { start, end }: Span): Uint8Array {
  return start === end ? taken.subarray(start * 2, start * 2 + 1) : taken.subarray(start * 2 + 1, end * 2);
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
