import type { Form, FormChange } from '../../server/form/fields';

/** A problem that the language server found, with its offset in the manifest. */
export interface Finding {
  offset: number;
  severity: 'error' | 'warning' | 'info';
  message: string;
}

export interface FormState {
  place: string;
  form: Form;
  findings: Finding[];
  /** What the toolkit can build for. */
  architectures: { name: string; generation: string; examples: string; isHere: boolean }[];
  /** Suggestions. */
  libraries: string[];
}

export type ToPage = { type: 'form'; state: FormState } | { type: 'broken'; message: string };

export type FromPage =
  { type: 'ready' } | { type: 'change'; change: FormChange } | { type: 'save' } | { type: 'openText' };
