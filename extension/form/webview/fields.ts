import type { FormEntry, ListField, SingleField } from '../../../server/form/fields';
import { element } from '../../platform/webview/dom';
import type { FormState } from '../protocol';
import { change, setting, textBox, type Part } from './parts';

const entryOf =
  (field: SingleField) =>
  (state: FormState): FormEntry[] =>
    [state.form.singles[field] ?? []].flat();

export function textField(field: SingleField, label: string, help: string): Part {
  const box = textBox(label, (text) => change({ kind: 'set', field, text }));
  const update = ({ form }: FormState): void => box.show(form.singles[field]?.text ?? '');
  return setting(label, help, { node: box.input, update }, entryOf(field));
}

/** The first choice stands for a manifest that says nothing. */
export function choiceField(
  field: SingleField,
  label: string,
  help: string,
  choicesOf: (state: FormState) => [string, string][],
): Part {
  const select = element('select', {
    ariaLabel: label,
    onchange: () => change({ kind: 'set', field, text: select.value }),
  });
  let listed = '';
  const update = (state: FormState): void => {
    const choices = new Map(choicesOf(state));
    const current = state.form.singles[field]?.text.toLowerCase() ?? [...choices.keys()][0] ?? '';
    if (!choices.has(current)) choices.set(current, current);
    if (listed !== (listed = JSON.stringify([...choices])))
      select.replaceChildren(...[...choices].map(([value, text]) => element('option', { value }, text)));
    select.value = current;
  };
  return setting(label, help, { node: select, update }, entryOf(field));
}

export function architecturesField(label: string, help: string): Part {
  const node = element('div', { className: 'architectures' });
  const boxes = new Map<string, { box: HTMLInputElement; note: HTMLElement; row: HTMLElement }>();
  const create = (name: string): void => {
    const box = element('input', {
      type: 'checkbox',
      ariaLabel: name,
      onchange: () => change({ kind: 'architecture', name, listed: box.checked }),
    });
    const note = element('span', { className: 'muted' });
    const row = element('label', {}, box, name, note);
    boxes.set(name, { box, note, row });
    const numberOf = (text: string): number => parseInt(text.slice(3)) || 0;
    const next = [...boxes]
      .filter(([other]) => numberOf(other) > numberOf(name))
      .sort(([a], [b]) => numberOf(a) - numberOf(b))[0];
    node.insertBefore(row, next?.[1].row ?? null);
  };
  const update = ({ form, architectures }: FormState): void => {
    const listed = form.architectures.map(({ text }) => text);
    for (const name of [...architectures.map((known) => known.name), ...listed]) if (!boxes.has(name)) create(name);
    for (const [name, { box, note, row }] of boxes) {
      const known = architectures.find((candidate) => candidate.name === name.replace(/[af]$/, ''));
      box.checked = listed.includes(name);
      note.textContent = known ? `${known.generation}${known.isHere ? ', this machine' : ''}` : 'not in this toolkit';
      row.title = known?.examples ?? '';
    }
  };
  return setting(label, help, { node, update }, ({ form }) => form.architectures);
}

export function listField(field: ListField, label: string, help: string, example: string): Part {
  const list = element('div');
  const rows: { node: HTMLElement; show(entry: FormEntry): void }[] = [];
  const adder = textBox(`Add to ${label}`, (text) => {
    change({ kind: 'add', field, text });
    adder.show('');
  });
  adder.input.placeholder = `Add, such as ${example}`;
  const suggestions = element('datalist', { id: `${field}-suggestions` });
  adder.input.setAttribute('list', suggestions.id);

  const createRow = (index: number): (typeof rows)[number] => {
    const box = textBox(`${label} ${index + 1}`, (text, was) => change({ kind: 'edit', field, index, was, text }));
    const only = element('span', { className: 'only muted' });
    const remove = element('button', { className: 'remove', title: 'Remove' }, '✕');
    const show = (entry: FormEntry): void => {
      box.show(entry.text);
      only.textContent = entry.only ? `only ${entry.only}` : '';
      remove.ariaLabel = `Remove ${entry.text}`;
      remove.onclick = () => change({ kind: 'edit', field, index, was: entry.text, text: '' });
    };
    return { node: list.appendChild(element('div', { className: 'entry' }, box.input, remove, only)), show };
  };
  const update = ({ form, libraries }: FormState): void => {
    const entries = form.lists[field];
    for (const { node } of rows.splice(entries.length)) {
      if (node.contains(document.activeElement)) adder.input.focus();
      node.remove();
    }
    for (const [index, entry] of entries.entries()) (rows[index] ??= createRow(index)).show(entry);
    if (field === 'libraries' && !suggestions.hasChildNodes())
      suggestions.append(...libraries.map((value) => element('option', { value })));
  };
  return setting(
    label,
    help,
    { node: element('div', {}, list, adder.input, suggestions), update },
    ({ form }) => form.lists[field],
  );
}
