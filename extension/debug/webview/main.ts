import { element } from '../../platform/webview/dom';
import type { FromPage, Row, Table, ToPage, Window } from '../protocol';

const vscode = acquireVsCodeApi();
const post = (message: FromPage): void => vscode.postMessage(message);

const caption = element('span', { className: 'muted' });
const pagers = element('span', { className: 'pagers' });
const notice = element('p', { className: 'notice', role: 'status', hidden: true });
const scroller = element('div', { className: 'scroller', tabIndex: 0 });
document.body.append(element('header', {}, caption, pagers), notice, scroller);
let previous: Table | undefined;

function pager({ start, size, total }: Window, axis: 0 | 1): HTMLElement[] {
  if (total[axis] <= size[axis]) return [];
  const name = axis === 0 ? 'row' : 'column';
  const move = (to: number): void => {
    const at = Math.max(0, Math.min(Math.floor(to) || 0, total[axis] - 1));
    post({ kind: 'move', start: axis === 0 ? [at, start[1]] : [start[0], at] });
  };
  const input = element('input', { id: name, type: 'number', min: '0', value: String(start[axis]) });
  input.onchange = () => move(input.valueAsNumber);
  const button = (text: string, title: string, to: number, disabled: boolean): HTMLElement =>
    element('button', { id: title, title, ariaLabel: title, disabled, onclick: () => move(to) }, text);
  const next = start[axis] + size[axis];
  return [
    element('label', {}, `From ${name} `, input, ` of ${total[axis]}`),
    button('‹', `Previous ${name}s`, start[axis] - size[axis], start[axis] === 0),
    button('›', `Next ${name}s`, next, next >= total[axis]),
  ];
}

function rowOf({ heading, cells, mark }: Row, at: number, table: Table): HTMLElement {
  const before = previous?.key === table.key ? previous.rows[at]?.cells : undefined;
  const head = table.rowsCanBeChosen
    ? element(
        'button',
        { id: `lane${at}`, title: 'Focus this thread', onclick: () => post({ kind: 'choose', row: at }) },
        heading,
      )
    : heading;
  return element(
    'tr',
    { className: mark ?? '' },
    element('th', { scope: 'row' }, head),
    ...cells.map(({ text, failed }, column) => {
      const was = before?.[column]?.text ?? text;
      return element(
        'td',
        was === text ? { className: failed ? 'error' : '' } : { className: 'changed', title: `Was ${was}` },
        text,
      );
    }),
  );
}

function show(table: Table): void {
  const focused = document.activeElement?.id;
  const headings = [table.corner, ...table.columns].map((text) => element('th', { scope: 'col' }, text));
  const rows = table.rows.map((row, at) => rowOf(row, at, table));
  caption.textContent = table.caption;
  pagers.replaceChildren(...(table.window ? [...pager(table.window, 0), ...pager(table.window, 1)] : []));
  scroller.replaceChildren(
    element('table', {}, element('thead', {}, element('tr', {}, ...headings)), element('tbody', {}, ...rows)),
  );
  if (focused && document.hasFocus()) document.getElementById(focused)?.focus();
  previous = table;
}

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  notice.textContent = data.notice ?? '';
  notice.hidden = !data.notice;
  if (data.kind === 'table') show(data.table);
});
post({ kind: 'ready' });
