/** Offsets into the text, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces the span with `text`. */
export interface Edit extends Span {
  text: string;
}

export interface XmlAttribute extends Span {
  name: string;
  nameSpan: Span;
  /** With entities decoded. */
  value: string;
  /** Inside the quotes. */
  valueSpan: Span;
}

export interface XmlElement extends Span {
  name: string;
  nameSpan: Span;
  attributes: XmlAttribute[];
  children: XmlElement[];
  parent?: XmlElement;
  /** The element's own text and CDATA, decoded and trimmed. */
  text: string;
  /** Where that text stands, without the white space around it. */
  textSpan: Span;
  /** The same text, not trimmed. */
  rawText: string;
  /** Each stretch of that text between child elements and comments, without the white space around it. */
  textRuns: Span[];
  startTag: Span;
  /** Absent for `<a/>`, and while the element is not closed. */
  endTag?: Span & { nameSpan: Span };
  selfClosing: boolean;
}

/** Markup that is neither an element nor plain text. */
export interface XmlMarkup extends Span {
  kind: 'comment' | 'cdata' | 'instruction' | 'doctype';
}

/** A reason why the text is not well-formed. */
export interface XmlProblem extends Span {
  message: string;
  fix?: { title: string; edits: Edit[] };
}

export interface XmlDocument {
  text: string;
  root?: XmlElement;
  /** In document order. */
  markup: XmlMarkup[];
  problems: XmlProblem[];
}

export function attributeOf(element: XmlElement, name: string): XmlAttribute | undefined {
  return element.attributes.find((attribute) => attribute.name === name);
}

/** The elements reached from `parent` by following `names`, in document order. */
export function select(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const name of names) {
    const next: XmlElement[] = [];
    for (const { children } of found) for (const child of children) if (child.name === name) next.push(child);
    found = next;
  }
  return found;
}

/** `root` and everything in it, in document order. */
export function descendants(root: XmlElement | undefined): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (element: XmlElement): void => {
    found.push(element);
    element.children.forEach(visit);
  };
  if (root) visit(root);
  return found;
}

/** Whether a cursor at `offset` is in the span or at either end of it. */
export function touches(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

/** The innermost element around a cursor. An element whose end is still to be typed includes its last offset. */
export function elementAt({ root }: XmlDocument, offset: number): XmlElement | undefined {
  const isAround = (element: XmlElement): boolean =>
    element.start < offset && (element.endTag || element.selfClosing ? offset < element.end : offset <= element.end);
  let found: XmlElement | undefined;
  for (let next = root; next && isAround(next); next = next.children.find(isAround)) found = next;
  return found;
}

/** `String` for `sys:String`. */
export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}
