import { channelNames } from '../../../server/image/raster';
import { element } from '../../platform/webview/dom';
import * as actions from './actions';
import { button, group } from './controls';
import { icon } from './icons';
import { adjust, modes, onChange, onRender, presentLayers, send, state, update, type State } from './state';

export function toolbar(): HTMLElement {
  const zoom = element('output', { className: 'zoom', ariaLabel: 'Zoom', ariaLive: 'off' });
  const frame = element('output', { className: 'frame', ariaLabel: 'Image' });
  const frames = group(
    'Images in the file',
    '',
    button(icon('previous'), 'Previous Image (Page Up)', () => actions.stepFrame(-1)),
    frame,
    button(icon('next'), 'Next Image (Page Down)', () => actions.stepFrame(1)),
  );
  const modeButtons = (Object.keys(modes) as State['mode'][]).map((mode) =>
    button(
      modes[mode],
      `${modes[mode]} (V)`,
      () => update({ mode }),
      () => ({
        pressed: actions.currentMode() === mode,
        disabled: mode === 'difference' && !!actions.whyNotCompared(),
      }),
    ),
  );
  const modeGroup = group('Comparison', 'segments', ...modeButtons);
  const bar = element(
    'div',
    { className: 'bar toolbar' },
    group(
      'Zoom controls',
      '',
      button(icon('zoomOut'), 'Zoom Out (−)', () => actions.zoomStep(-1)),
      zoom,
      button(icon('zoomIn'), 'Zoom In (+)', () => actions.zoomStep(1)),
      button(icon('fit'), 'Fit (0)', actions.fit, () => ({ pressed: !state.view })),
      button('1:1', 'Actual Size (1)', () => actions.zoomTo(1)),
    ),
    channelChooser(),
    frames,
    modeGroup,
    group(
      'Tools',
      'end',
      button(
        icon('compare'),
        'Compare With…',
        () => send({ type: 'compare' }),
        () => ({ hidden: !state.comparable }),
      ),
      button(icon('export'), 'Export as PNG (S)', actions.exportPng, () => ({ disabled: !state.layers[0] })),
      button(
        icon('histogram'),
        'Histogram and Display (H)',
        () => update({ inspector: !state.inspector }),
        () => ({ pressed: state.inspector }),
      ),
    ),
  );
  onRender(() => {
    bar.hidden = presentLayers().length === 0;
    frames.hidden = actions.frameCount() < 2;
    frame.value = `${state.frame + 1} / ${actions.frameCount()}`;
    modeGroup.hidden = presentLayers().length < 2;
    const percent = actions.currentView().zoom * 100;
    zoom.value = `${percent.toFixed(percent < 10 ? 1 : 0)}%`;
  });
  return bar;
}

/** Buttons for a few channels, and a list for many. */
function channelChooser(): HTMLElement {
  const chooser = group('Channel', 'segments');
  const choose = (index: number): void => adjust({ channel: index === 0 ? undefined : index - 1 });
  const names = (): string[] =>
    presentLayers()
      .slice(0, 1)
      .flatMap(({ shape }) => channelNames(shape));
  const list = element('select', { ariaLabel: 'Channel', onchange: () => choose(list.selectedIndex) });
  onChange(
    () => [names().join()],
    () => {
      const labels = ['All', ...names()];
      chooser.hidden = labels.length <= 2;
      list.replaceChildren(...labels.map((label) => new Option(label)));
      const buttons = labels.map((label, index) => button(label, `Channel: ${label} (C)`, () => choose(index)));
      chooser.replaceChildren(...(labels.length > 5 ? [list] : buttons));
    },
  );
  onRender(() => {
    list.selectedIndex = (state.display.channel ?? -1) + 1;
    chooser.querySelectorAll('button').forEach((each, index) => (each.ariaPressed = `${index === list.selectedIndex}`));
  });
  return chooser;
}
