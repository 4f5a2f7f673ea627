/** Each part keeps its elements and updates them in place, so that neither the focus nor a click in progress is lost. */
import type { FormChange, FormEntry } from '../../../server/form/fields';
import { element } from '../../platform/webview/dom';
import type { FormState, FromPage } from '../protocol';

const host = acquireVsCodeApi();
export const send = (message: FromPage): void => host.postMessage(message);
export const change = (made: FormChange): void => send({ type: 'change', change: made });

export interface Part {
  node: HTMLElement;
  update(state: FormState): void;
}

/** A setting with its heading and help, and the findings about the entries that `entriesOf` gives. */
export function setting(
  label: string,
  help: string,
  control: Part,
  entriesOf: (state: FormState) => FormEntry[],
): Part {
  const notes = element('div', { role: 'status' });
  const node = element(
    'fieldset',
    {},
    element('legend', {}, label),
    element('p', { className: 'muted' }, help),
    control.node,
    notes,
  );
  const update = (state: FormState): void => {
    control.update(state);
    const entries = entriesOf(state);
    const own = state.findings.filter(({ offset }) =>
      entries.some(({ start, end }) => start <= offset && offset < end),
    );
    notes.replaceChildren(
      ...own.map(({ severity, message }) => element('p', { className: `finding ${severity}` }, message)),
    );
  };
  return { node, update };
}

/** A box whose text is committed by Enter or by leaving it, and restored by Escape. `show` leaves typing alone. */
export function textBox(
  ariaLabel: string,
  commit: (text: string, was: string) => void,
): { input: HTMLInputElement; show(text: string): void } {
  const input = element('input', { type: 'text', ariaLabel, spellcheck: false });
  let shown = '';
  const finish = (): void => {
    const was = shown;
    shown = input.value;
    if (shown !== was) commit(shown, was.trim());
  };
  input.onblur = finish;
  input.onkeydown = (event) => {
    const isShortcut = event.ctrlKey || event.metaKey;
    if (event.key === 'Escape') input.value = shown;
    if (event.key === 'Enter') finish();
    if (!isShortcut || input.value === shown) return;
    // VS Code would save before the edit reached the document, and undo the document and not the typing.
    if (event.key === 's' || event.key === 'z') event.stopPropagation();
    if (event.key !== 's') return;
    event.preventDefault();
    finish();
    send({ type: 'save' });
  };
  const show = (text: string): void => {
    if (input.value === shown && text !== shown) input.value = text;
    shown = text;
  };
  return { input, show };
}
