/** An XML format as data. Checks, completion, hover and the generated schemas all read it. */
export interface Vocabulary {
  /** Each root element's name, and its key in `types`. */
  roots: Record<string, string>;
  types: Record<string, ElementType>;
}

export interface ElementType {
  /** Markdown. */
  doc: string;
  attributes?: Record<string, AttributeType>;
  children?: Record<string, ChildType>;
  /** Present if the element holds text. */
  value?: ValueType;
  /** The attribute that names the element in the outline. */
  label?: string;
  /** Its content is neither checked nor completed. */
  anyContent?: boolean;
}

export interface ChildType {
  /** A key in `types`. */
  type: string;
  repeats?: boolean;
  /** Valid, but not offered by completion. */
  hidden?: boolean;
}

export interface AttributeType {
  /** Markdown. */
  doc: string;
  value?: ValueType;
  /** Completion inserts it with its element. */
  required?: boolean;
  /** Valid, but not offered by completion. */
  hidden?: boolean;
}

/** With neither `choices` nor `pattern`, any text. */
export interface ValueType {
  /** Each value, and what it means. */
  choices?: Record<string, string>;
  /** The choices are suggestions: other values are valid too. */
  open?: boolean;
  ignoreCase?: boolean;
  /** Also valid, if it matches whole. Written in what XSD's and JavaScript's patterns have in common. */
  pattern?: string;
  /** Completes "Expected …". */
  expected?: string;
  allowEmpty?: boolean;
  /** Any other value is an error, not a warning. */
  fatal?: boolean;
}

/** Looks up a name that comes from a document, and so may be `constructor`. */
export function lookUp<Value>(table: Record<string, Value> | undefined, name: string | undefined): Value | undefined {
  return table && name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}
