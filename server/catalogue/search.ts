import type { Project } from '../project/project';

interface Field {
  weight: number;
  text: string;
  lower: string;
  /** Says why the project matched, where its name and title do not show it. */
  kind?: 'calls' | 'concept' | 'keyword' | 'needs' | 'scope';
}

export interface Searchable {
  project: Project;
  fields: Field[];
}

export interface Match {
  project: Project;
  /** Such as "calls cudaGraphLaunch". */
  reasons: string[];
}

export function searchable(project: Project, apis = project.about.apis, place = ''): Searchable {
  const { title, description, concepts, keywords, scopes } = project.about;
  const fields = (weight: number, texts: (string | undefined)[], kind?: Field['kind']): Field[] =>
    texts.flatMap((text) => (text ? [{ weight, text, lower: text.toLowerCase(), kind }] : []));
  return {
    project,
    fields: [
      ...fields(10, [project.name]),
      ...fields(8, [title]),
      ...fields(6, concepts, 'concept'),
      ...fields(5, keywords, 'keyword'),
      ...fields(4, apis, 'calls'),
      ...fields(
        3,
        [...project.dependencies, ...project.libraries].map(({ value }) => value),
        'needs',
      ),
      ...fields(3, scopes, 'scope'),
      ...fields(1, [description, place]),
    ],
  };
}

/** Lets a query be a question. */
const filler = new Set(
  `a an and are call calling calls do does example examples find for how i in is me of on sample samples show shows
   that the to use uses using what where which who with`.split(/\s+/),
);

function wordsOf(query: string): string[] {
  const words: string[] = query.toLowerCase().match(/[\p{L}\p{N}_+]+/gu) ?? [];
  const meant = words.filter((word) => !filler.has(word));
  return meant.length > 0 ? meant : words;
}

function scoreOf({ weight, text, lower }: Field, word: string): number {
  if (lower === word) return 3 * weight;
  const at = lower.indexOf(word);
  if (at < 0) return 0;
  const startsWord = !/[a-z]/i.test(lower[at - 1] ?? '') || text[at] !== lower[at];
  return startsWord ? 2 * weight : weight / 2;
}

/** The projects that match every word of the query, best first. All of them, if it has no word. */
export function search(entries: readonly Searchable[], query: string): Match[] {
  const words = wordsOf(query);
  const matches = entries.flatMap(({ project, fields }) => {
    let total = 0;
    const reasons = new Set<string>();
    for (const word of words) {
      const singular = word.replace(/(?<=\w{3}[^s])s$/, '');
      let best: { score: number; field?: Field } = { score: 0 };
      for (const field of fields) {
        const score = scoreOf(field, word) || (singular === word ? 0 : 0.9 * scoreOf(field, singular));
        if (score > best.score) best = { score, field };
      }
      if (!best.field) return [];
      total += best.score;
      if (best.field.kind) reasons.add(`${best.field.kind} ${best.field.text}`);
    }
    return [{ project, reasons: [...reasons], total }];
  });
  return matches.sort((a, b) => b.total - a.total).map(({ project, reasons }) => ({ project, reasons }));
}
