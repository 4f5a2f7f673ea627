/** A rule as a property page: plain data that the preview draws. It imports nothing, so that a webview can share it. */
export interface Choices {
  /** The index of the rule in its file. */
  rule: number;
  configuration: string;
  /** What the user changed, as [rule name, property name, value]. */
  edits: [string, string, string][];
}

export interface Field {
  name: string;
  label: string;
  description: string;
  kind: 'text' | 'number' | 'choice' | 'lines';
  /** [value, label] */
  choices: [string, string][];
  default: string;
  isHidden: boolean;
  isReadOnly: boolean;
}

export interface Form {
  /** The name of the rule that is shown. */
  name: string;
  /** The labels of the file's rules. */
  rules: string[];
  /** The name of the .props file that gave the defaults. */
  props?: string;
  /** Empty if the defaults are the same in all. */
  configurations: string[];
  categories: { label: string; fields: Field[] }[];
}

export interface Page {
  /** Absent while the file does not load. */
  form?: Form;
  /** What each property adds to the command line, as [name, text]. */
  fragments: [string, string][];
  commandLine?: string;
  /** Why there is no command line, or what is doubtful about it. */
  messages: string[];
}
