import { lookUp, type ElementType, type ValueType, type Vocabulary } from '../../schemas/vocabulary';
import { gather, removeElement, renameElement, setText } from '../xml/edits';
import { select, type Edit, type Span, type XmlAttribute, type XmlDocument, type XmlElement } from '../xml/tree';
import type { Finding, Fix } from './language';
import { changeTo, closest, didYouMean, listOf } from './suggest';
import { isValid } from './types';

interface Context {
  document: XmlDocument;
  vocabulary: Vocabulary;
  findings: Finding[];
}

/** Compares a document with a vocabulary, for formats whose readers skip what they do not know. */
export function checkStructure(document: XmlDocument, vocabulary: Vocabulary): Finding[] {
  const { root } = document;
  if (!root) return [];
  const type = lookUp(vocabulary.types, lookUp(vocabulary.roots, root.name));
  if (type) {
    const context = { document, vocabulary, findings: [] };
    checkElement(context, root, type);
    return context.findings;
  }
  const names = Object.keys(vocabulary.roots);
  const message = `The root element must be ${listOf(names.map(tag), 'or')}, not <${root.name}>.`;
  const fixes = changeTo(root.name, closest(root.name, names), (name) => renameElement(root, name));
  return [{ ...root.nameSpan, severity: 'error', code: 'wrong-root', message, fixes }];
}

function checkElement(context: Context, element: XmlElement, type: ElementType): void {
  const { document, vocabulary } = context;
  if (type.anyContent) return;
  for (const attribute of element.attributes) checkAttribute(context, element, type, attribute);
  const [stray] = element.textRuns;
  if (type.value) {
    checkValue(context, type.value, element.text, stray ? element.textSpan : element.nameSpan, (value) =>
      setText(document, element, value),
    );
  } else if (stray) {
    const expected = Object.keys(type.children ?? {});
    const hint = expected.length === 1 ? ` Put it in ${expected.map(tag).join('')}.` : '';
    for (const run of element.textRuns)
      warn(context, run, 'stray-text', `Text in <${element.name}> is ignored.${hint}`);
  }
  const first = new Map<string, XmlElement>();
  const moves = new Map<string, Fix>();
  for (const child of element.children) {
    const allowed = lookUp(type.children, child.name);
    const childType = lookUp(vocabulary.types, allowed?.type);
    const earlier = first.get(child.name);
    const isDuplicate = earlier && !allowed?.repeats;
    if (!childType) reportUnexpected(context, child, type, moves);
    else if (isDuplicate) reportDuplicate(context, child, earlier);
    // A reader merges repeated containers, and takes the first value that is not empty.
    if (childType && !(isDuplicate && childType.value && earlier.text)) checkElement(context, child, childType);
    if (!earlier) first.set(child.name, child);
  }
}

/** `moves` holds one fix for all the misplaced siblings of each name. */
function reportUnexpected(
  context: Context,
  element: XmlElement,
  parentType: ElementType,
  moves: Map<string, Fix>,
): void {
  const { name, nameSpan } = element;
  const homes = parentsOf(context.vocabulary, name);
  const suggestion = closest(name, Object.keys(parentType.children ?? {}));
  const fixes = changeTo(name, suggestion, (to) => renameElement(element, to));
  const hint = didYouMean(suggestion && tag(suggestion));
  if (homes.length === 0) return warn(context, nameSpan, 'unknown-element', `Unknown element <${name}>.${hint}`, fixes);
  const message = `<${name}> is ignored here: it belongs in ${listOf(homes.map(tag), 'or')}.${hint}`;
  const home = homes.length === 1 ? homes.find((container) => lookUp(parentType.children, container)) : undefined;
  const move =
    home &&
    (moves.get(name) ?? { title: `Move into <${home}>`, edits: () => moveInto(context.document, element, home) });
  if (move) moves.set(name, move);
  const guesses = fixes.map((fix) => ({ ...fix, isGuess: true }));
  warn(context, nameSpan, 'misplaced-element', message, move ? [move, ...guesses] : guesses);
}

function moveInto(document: XmlDocument, { parent, name }: XmlElement, container: string): Edit[] {
  const moved = select(parent, name);
  const lines = moved.map(({ start, end }) => document.text.slice(start, end));
  return gather(document, moved, lines, container, select(parent, container)[0]);
}

/** The names of the elements that may hold `name`. */
function parentsOf({ roots, types }: Vocabulary, name: string): string[] {
  const holders = Object.keys(types).filter((key) => lookUp(types[key]?.children, name));
  if (holders.length === 0) return [];
  const children = Object.values(types).flatMap((type) => Object.entries(type.children ?? {}));
  const uses = [...Object.entries(roots), ...children.map(([child, { type }]) => [child, type] as const)];
  return [...new Set(uses.filter(([, key]) => holders.includes(key)).map(([parent]) => parent))];
}

function reportDuplicate({ document, findings }: Context, element: XmlElement, earlier: XmlElement): void {
  const sourceOf = ({ start, end }: Span): string => document.text.slice(start, end);
  const isGuess = sourceOf(element) !== sourceOf(earlier);
  findings.push({
    ...element.nameSpan,
    severity: 'warning',
    code: 'duplicate-element',
    message: `<${element.parent?.name}> takes only one <${element.name}>.`,
    related: [{ ...earlier.nameSpan, message: 'The first one.' }],
    fixes: [{ title: `Remove this <${element.name}>`, edits: () => [removeElement(document, element)], isGuess }],
  });
}

function checkAttribute(context: Context, element: XmlElement, type: ElementType, attribute: XmlAttribute): void {
  const { name, nameSpan, value, valueSpan } = attribute;
  if (/^(xmlns$|(xml|xmlns|xsi):)/.test(name)) return;
  const known = lookUp(type.attributes, name);
  if (known)
    return checkValue(context, known.value ?? {}, value, value ? valueSpan : nameSpan, (text) => [
      { ...valueSpan, text },
    ]);
  const unused = Object.keys(type.attributes ?? {}).filter((key) =>
    element.attributes.every((given) => given.name !== key),
  );
  const suggestion = closest(name, unused);
  const fixes = changeTo(name, suggestion, (text) => [{ ...nameSpan, text }]);
  warn(
    context,
    nameSpan,
    'unknown-attribute',
    `<${element.name}> has no attribute ${name}.${didYouMean(suggestion)}`,
    fixes,
  );
}

function checkValue(
  context: Context,
  type: ValueType,
  value: string,
  span: Span,
  set: (value: string) => Edit[],
): void {
  if (isValid(type, value)) return;
  const choices = Object.keys(type.choices ?? {});
  const suggestion = closest(value, choices);
  const hint = suggestion ? didYouMean(suggestion) : ` Expected ${type.expected ?? listOf(choices, 'or')}.`;
  const message = `${value ? `"${value}" is not a valid value here.` : 'A value is missing.'}${hint}`;
  const severity = type.fatal ? 'error' : 'warning';
  context.findings.push({ ...span, severity, code: 'invalid-value', message, fixes: changeTo(value, suggestion, set) });
}

function warn({ findings }: Context, { start, end }: Span, code: string, message: string, fixes?: Fix[]): void {
  findings.push({ start, end, severity: 'warning', code, message, fixes });
}

function tag(name: string): string {
  return `<${name}>`;
}
