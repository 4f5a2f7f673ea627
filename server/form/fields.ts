/** The settings form as plain data, which its page shares. */

export const singleFields = ['name', 'type', 'deviceCompilation', 'lowestArchitecture'] as const;
export const listFields = ['flags', 'defines', 'includePaths', 'libraryPaths', 'libraries'] as const;
export type SingleField = (typeof singleFields)[number];
export type ListField = (typeof listFields)[number];

export interface FormEntry {
  text: string;
  /** The platform or source that it is limited to. */
  only?: string;
  /** Where the manifest says it. */
  start: number;
  end: number;
}

export interface Form {
  singles: Partial<Record<SingleField, FormEntry>>;
  lists: Record<ListField, FormEntry[]>;
  /** As nvcc spells them, where they are valid. */
  architectures: FormEntry[];
}

/** An empty text removes the entry. */
export type FormChange =
  | { kind: 'set'; field: SingleField; text: string }
  | { kind: 'architecture'; name: string; listed: boolean }
  | { kind: 'add'; field: ListField; text: string }
  /** `was` guards against an edit made elsewhere since the form was drawn. */
  | { kind: 'edit'; field: ListField; index: number; was: string; text: string };
