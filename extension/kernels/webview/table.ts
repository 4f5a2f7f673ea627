import { element } from '../../platform/webview/dom';

export function table(headings: string[], rows: (Node | string)[][]): HTMLTableElement {
  const row = (tag: 'th' | 'td', cells: (Node | string)[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    'table',
    {},
    element('thead', {}, row('th', headings)),
    element('tbody', {}, ...rows.map((cells) => row('td', cells))),
  );
}
