import { cssColour } from '../../../server/image/colours';
import { formatNumber } from '../../../server/image/words';
import { element } from '../../platform/webview/dom';
import { onRender } from './state';

interface ButtonState {
  pressed?: boolean;
  disabled?: boolean;
  hidden?: boolean;
}

/** `title` ends in the key that does the same, in brackets. */
export function button(
  content: Node | string,
  title: string,
  action: () => void,
  stateOf?: () => ButtonState,
): HTMLButtonElement {
  const ariaLabel = typeof content === 'string' ? null : title.replace(/ \(.+\)$/, '');
  const made = element('button', { title, ariaLabel, onclick: action }, content);
  if (stateOf) {
    onRender(() => {
      const { pressed, disabled = false, hidden = false } = stateOf();
      Object.assign(made, { disabled, hidden, ariaPressed: pressed === undefined ? null : String(pressed) });
    });
  }
  return made;
}

export function group(ariaLabel: string, className: string, ...children: (Node | string)[]): HTMLElement {
  return element('div', { role: 'group', ariaLabel, className: `group ${className}` }, ...children);
}

/** Shows what `read` gives, except while the user types. Text that `write` ignores is put back. */
export function numberField(ariaLabel: string, read: () => number, write: (value: number) => void): HTMLInputElement {
  const field = element('input', { ariaLabel, inputMode: 'decimal', spellcheck: false, className: 'number' });
  const refresh = (): void => void (field.value = formatNumber(read(), 6));
  field.onchange = () => {
    if (field.value.trim() && Number.isFinite(Number(field.value))) write(Number(field.value));
    refresh();
  };
  onRender(() => document.activeElement !== field && refresh());
  return field;
}

export function slider(
  ariaLabel: string,
  [min, max, step]: [number, number, number],
  read: () => number,
  write: (value: number) => void,
): HTMLInputElement {
  const made = element('input', { type: 'range', ariaLabel, min: `${min}`, max: `${max}`, step: `${step}` });
  made.oninput = () => write(made.valueAsNumber);
  made.ondblclick = () => write(0);
  onRender(() => (made.valueAsNumber = read()));
  return made;
}

export function swatch(colour: number): HTMLElement {
  const made = element('span', { className: 'swatch' });
  made.style.background = cssColour(colour);
  return made;
}

export function gradient(palette: Int32Array): string {
  const stops = Array.from(palette, cssColour).filter((_, index) => index % 5 === 0);
  return `linear-gradient(to right, ${stops.join()})`;
}
