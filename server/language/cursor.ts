import { elementAt, touches, type Span, type XmlAttribute, type XmlDocument, type XmlElement } from '../xml/tree';

/** What is being typed at an offset. `span` is the text that a completion replaces. */
export type Cursor = { offset: number; span: Span } & (
  | { kind: 'element'; parent?: XmlElement; /** The element whose name this is. */ element: XmlElement | undefined }
  | { kind: 'endTag'; element: XmlElement }
  | { kind: 'attribute'; element: XmlElement; attribute?: XmlAttribute }
  /** An attribute's value, or else the element's text or the space between its children. */
  | { kind: 'value'; element: XmlElement; attribute?: XmlAttribute }
);

const nameCharacter = /[\p{L}\p{N}_:.-]/u;

export function cursorAt(document: XmlDocument, offset: number): Cursor | undefined {
  const { text } = document;
  const markup = document.markup.find(({ start, end }) => start < offset && offset < end);
  if (markup && markup.kind !== 'cdata') return undefined;
  const word = spanAround(text, offset, nameCharacter);
  const element = elementAt(document, offset);
  if (!markup && text[word.start - 1] === '<') {
    const named = element?.start === word.start - 1 ? element : undefined;
    return { kind: 'element', offset, span: word, element: named, parent: named ? named.parent : element };
  }
  if (!element) return document.root ? undefined : { kind: 'element', offset, span: word, element };
  if (!markup && text.startsWith('</', word.start - 2)) return { kind: 'endTag', offset, span: word, element };
  const { startTag, endTag, attributes, textRuns } = element;
  if (endTag && offset > endTag.start) return undefined;
  if (offset < startTag.end || (offset === startTag.end && text[offset - 1] !== '>')) {
    const quoted = attributes.find(
      ({ valueSpan }) => touches(valueSpan, offset) && /["']/.test(text[valueSpan.start - 1] ?? ''),
    );
    if (quoted) {
      const isRunaway =
        text.slice(quoted.valueSpan.start, quoted.valueSpan.end).includes('<') || quoted.valueSpan.end === quoted.end;
      const span = { start: quoted.valueSpan.start, end: isRunaway ? word.end : quoted.valueSpan.end };
      return { kind: 'value', offset, span, element, attribute: quoted };
    }
    if (!/\s/.test(text[word.start - 1] ?? '')) return undefined;
    return {
      kind: 'attribute',
      offset,
      span: word,
      element,
      attribute: attributes.find(({ start }) => start === word.start),
    };
  }
  return {
    kind: 'value',
    offset,
    span: textRuns.find((run) => touches(run, offset)) ?? { start: offset, end: offset },
    element,
  };
}

/** The run of characters around `offset` that each match `pattern`, within `bounds`. */
export function spanAround(
  text: string,
  offset: number,
  pattern: RegExp,
  bounds: Span = { start: 0, end: text.length },
): Span {
  let [start, end] = [offset, offset];
  while (start > bounds.start && pattern.test(text.charAt(start - 1))) start--;
  while (end < bounds.end && pattern.test(text.charAt(end))) end++;
  return { start, end };
}
