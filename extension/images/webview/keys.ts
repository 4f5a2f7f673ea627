import * as actions from './actions';
import { stepItem } from './gallery';
import { state, update } from './state';

const keys: Record<string, () => void> = {
  '+': () => actions.zoomStep(1),
  '=': () => actions.zoomStep(1),
  '-': () => actions.zoomStep(-1),
  '0': actions.fit,
  '1': () => actions.zoomTo(1),
  a: actions.toggleAutoRange,
  c: actions.nextChannel,
  e: () => actions.expose(0.5),
  d: () => actions.expose(-0.5),
  h: () => update({ inspector: !state.inspector }),
  m: actions.nextMap,
  s: actions.exportPng,
  v: actions.nextMode,
  w: actions.goToWorst,
  n: () => stepItem(1),
  p: () => stepItem(-1),
  pageup: () => actions.stepFrame(-1),
  pagedown: () => actions.stepFrame(1),
};

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Keys work wherever the focus is, except where a field or VS Code has a use for them. */
export function handleKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const arrow = arrows[key];
  const fields = arrow ? 'input, select' : 'input.number, select';
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target instanceof Element && target.matches(fields)) return;
  const action = keys[key.toLowerCase()];
  if (!arrow) action?.();
  else if (event.shiftKey) actions.moveCursor(...arrow);
  else actions.pan((arrow[0] * state.pane.width) / 8, (arrow[1] * state.pane.height) / 8);
  if (arrow ?? action) event.preventDefault();
}
