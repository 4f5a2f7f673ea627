import { distance } from 'fastest-levenshtein';
import type { Edit } from '../xml/tree';
import type { Fix } from './language';

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let least = Math.min(3, Math.floor(word.length / 4) + 1) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= least || candidate === word) continue;
    const edits = distanceWithSwaps(lower, candidate.toLowerCase());
    if (edits < least && edits * 2 < candidate.length) [best, least] = [candidate, edits];
  }
  return best;
}

/** Two letters typed in the wrong order are one slip, although they take two edits. */
function distanceWithSwaps(left: string, right: string): number {
  const edits = distance(left, right);
  return edits === 2 && [...left].sort().join('') === [...right].sort().join('') ? 1 : edits;
}

export function isOneSlip(word: string, meant: string): boolean {
  return distanceWithSwaps(word.toLowerCase(), meant.toLowerCase()) <= 1;
}

/** The fix for a misspelling. It is a guess unless a single slip explains the word. */
export function changeTo(word: string, suggestion: string | undefined, edits: (to: string) => Edit[]): Fix[] {
  if (suggestion === undefined) return [];
  return [{ title: `Change to ${suggestion}`, edits: () => edits(suggestion), isGuess: !isOneSlip(word, suggestion) }];
}

export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean ${suggestion}?`;
}

/** "a, b and c", with the middle of a long list left out. */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  const shown = items.length > 12 ? [...items.slice(0, 10), `${items.length - 10} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}` : shown.join('');
}
