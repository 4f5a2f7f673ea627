import { lookUp, type ElementType, type ValueType } from '../../schemas/vocabulary';
import { escapeXml } from '../xml/edits';
import type { Span, XmlElement } from '../xml/tree';
import { cursorAt, spanAround, type Cursor } from './cursor';
import type { Completion, Language, Source } from './language';
import { typeOf, typingOf, type Typing } from './types';

/** The language's completions, then its vocabulary's. */
export async function complete(
  language: Language,
  source: Source,
  offset: number,
): Promise<(Completion & { span: Span })[]> {
  const { document } = source;
  const cursor = cursorAt(document, offset);
  if (!cursor) return [];
  const own = (await language.complete?.(source, cursor)) ?? [];
  const labels = new Set(own.map(({ label }) => label));
  const general = fromVocabulary(document.text, typingOf(language, document), cursor);
  return [...own, ...general.filter(({ label }) => !labels.has(label))].map((item) => ({ span: cursor.span, ...item }));
}

function fromVocabulary(text: string, typing: Typing | undefined, cursor: Cursor): Completion[] {
  if (cursor.kind === 'endTag') {
    const { name } = cursor.element;
    return [{ label: name, kind: 'element', insert: text[cursor.span.end] === '>' ? name : `${name}>` }];
  }
  if (!typing) return [];
  if (cursor.kind === 'element') return elements(text, typing, cursor.parent, cursor.element, cursor.span);
  const type = typeOf(typing, cursor.element);
  if (!type) return [];
  if (cursor.kind === 'attribute') return attributes(text, type, cursor);
  if (cursor.attribute) return values(lookUp(type.attributes, cursor.attribute.name)?.value);
  const { name, endTag, children } = cursor.element;
  const closing = `</${name}>`;
  const isOpen = !endTag && children.length === 0 && cursor.span.start === cursor.span.end;
  return [
    ...values(type.value),
    ...(isOpen ? [{ label: closing, kind: 'reference', snippet: `$0${closing}` } as const] : []),
    ...elements(text, typing, cursor.element, undefined, spanAround(text, cursor.offset, /[\w.:-]/)),
  ];
}

function elements(
  text: string,
  typing: Typing,
  parent: XmlElement | undefined,
  named: XmlElement | undefined,
  span: Span,
): Completion[] {
  const { roots, types } = typing.vocabulary;
  const present = new Set(parent?.children.filter((child) => child !== named).map(typing.nameOf));
  const offered = parent
    ? Object.entries(typeOf(typing, parent)?.children ?? {})
        .filter(([name, { repeats, hidden }]) => !hidden && (repeats || !present.has(name)))
        .map(([name, { type }]) => [name, type] as const)
    : Object.entries(roots);
  const bracket = text[span.start - 1] === '<' ? '' : '<';
  const isRenaming = named && (named.endTag || named.selfClosing || named.attributes.length > 0);
  // Editors close "<" by themselves, and that ">" is replaced too.
  const whole = { start: span.start, end: span.end + (!bracket && text[span.end] === '>' ? 1 : 0) };
  return offered.map(([label, key]): Completion => {
    const type = types[key] ?? { doc: '' };
    const item = { label, kind: 'element', documentation: type.doc } as const;
    if (isRenaming) return item;
    const snippet = bracket + snippetOf(label, type);
    return { ...item, span: whole, insert: `${bracket}${label}>`, snippet, continues: !snippet.includes('$1') };
  });
}

function snippetOf(name: string, type: ElementType): string {
  const required = Object.entries(type.attributes ?? {}).filter(([, attribute]) => attribute.required);
  const start = name + required.map(([attribute], index) => ` ${attribute}="$${index + 1}"`).join('');
  if (type.value) return `${start}>$0</${name}>`;
  return type.children ? `${start}>\n\t$0\n</${name}>` : `${start} />`;
}

function attributes(
  text: string,
  type: ElementType,
  { element, attribute, span }: Cursor & { kind: 'attribute' },
): Completion[] {
  const hasValue = text[span.end] === '=';
  return Object.entries(type.attributes ?? {})
    .filter(
      ([name, { hidden }]) =>
        !hidden && element.attributes.every((given) => given === attribute || given.name !== name),
    )
    .map(([label, { doc }]) => ({
      label,
      kind: 'attribute',
      documentation: doc,
      ...(!hasValue && { insert: `${label}=""`, snippet: `${label}="$1"`, continues: true }),
    }));
}

function values(type: ValueType | undefined): Completion[] {
  return Object.entries(type?.choices ?? {}).map(([label, doc]) => ({
    label,
    kind: 'value',
    insert: escapeXml(label),
    documentation: doc || undefined,
  }));
}
