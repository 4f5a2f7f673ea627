/** Offsets into the text, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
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
}

/** A reason why the text is not well-formed. */
export interface XmlProblem extends Span {
  message: string;
}

export interface XmlDocument {
  text: string;
  root?: XmlElement;
  problems: XmlProblem[];
}

export function attributeOf(element: XmlElement, name: string): XmlAttribute | undefined {
  return element.attributes.find((attribute) => attribute.name === name);
}

/** The elements reached from `parent` by following `names`, in document order. */
export function select(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return names.reduce(
    (found, name) => found.flatMap((element) => element.children.filter((child) => child.name === name)),
    parent ? [parent] : [],
  );
}
