import { colourMaps } from '../../../server/image/colours';
import { defaultDisplay, rangeOf } from '../../../server/image/display';
import { channelNames } from '../../../server/image/raster';
import type { Range } from '../../../server/image/statistics';
import { formatNumber } from '../../../server/image/words';
import { element } from '../../platform/webview/dom';
import { maxExposure, toggleAutoRange } from './actions';
import { button, numberField, slider } from './controls';
import { histogram, shownChannels } from './histogram';
import { adjust, onChange, onRender, presentLayers, state, type Layer } from './state';

/** The histogram, the display's settings, and each image's figures. */
export function inspector(): HTMLElement {
  const details = element('div');
  const panel = element(
    'aside',
    { className: 'inspector', ariaLabel: 'Histogram and display' },
    element('h2', {}, 'Histogram'),
    histogram(),
    displaySettings(),
    details,
  );
  onRender(() => (panel.hidden = !state.inspector || presentLayers().length === 0));
  onChange(
    () => [state.layers, state.inspector],
    () => {
      const sections = state.pictures.flatMap(({ name, comments }, side) => {
        const layer = state.inspector ? state.layers[side] : undefined;
        const quoted = comments.length > 0 ? [element('pre', { className: 'muted' }, comments.join('\n'))] : [];
        return layer ? [element('h2', { className: 'file', title: name }, name), ...figures(layer), ...quoted] : [];
      });
      details.replaceChildren(...sections);
    },
  );
  return panel;
}

function displaySettings(): HTMLElement {
  const range = (): Range => rangeOf(state.display, presentLayers());
  const bound = (label: string, end: keyof Range): HTMLElement =>
    numberField(
      label,
      () => range()[end],
      (value) => {
        const next = { ...range(), [end]: value };
        if (next.low < next.high) adjust({ range: next });
      },
    );
  const auto = button('Auto', 'Stretch from the lowest value to the highest (A)', toggleAutoRange, () => ({
    pressed: state.display.range === 'auto',
  }));
  const exposure = slider(
    'Exposure',
    [-maxExposure, maxExposure, 0.25],
    () => state.display.exposure,
    (value) => adjust({ exposure: value }),
  );
  const stops = element('output', { className: 'stops' });
  const maps = element(
    'select',
    { ariaLabel: 'Colour map', onchange: () => adjust({ map: colourMaps[maps.selectedIndex] }) },
    ...colourMaps.map((name) => new Option(name.replace(/^./, (first) => first.toUpperCase()))),
  );
  const gamma = element('input', { type: 'checkbox', onchange: () => adjust({ gamma: gamma.checked }) });
  onRender(() => {
    const { display } = state;
    stops.value = `${display.exposure > 0 ? '+' : ''}${display.exposure}`;
    maps.value = maps.options[colourMaps.indexOf(display.map)]?.value ?? '';
    maps.disabled = presentLayers().some((layer) => shownChannels(layer).length > 1);
    maps.title = maps.disabled ? 'Choose one channel to give it a colour map' : 'Colour map (M)';
    gamma.checked = display.gamma;
  });
  const row = (label: string, ...controls: Node[]): HTMLElement =>
    element('div', { className: 'row' }, element('span', { className: 'muted' }, label), ...controls);
  const reset = button('Reset', 'Show the samples as they are', () =>
    adjust({ ...defaultDisplay, channel: undefined }),
  );
  return element(
    'div',
    {},
    element('div', { className: 'heading' }, element('h2', {}, 'Display'), reset),
    row('Range', bound('Black point', 'low'), bound('White point', 'high'), auto),
    row('Exposure', exposure, stops),
    row('Palette', maps),
    row('', element('label', {}, gamma, 'Linear to sRGB')),
  );
}

function figures({ shape, statistics, histogram }: Layer): HTMLElement[] {
  if (!histogram) return [element('p', { className: 'muted' }, 'Measuring…')];
  const names = channelNames(shape);
  const row = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = statistics.channels.map(({ low, high, mean }, index) => {
    const values = shape.inverted ? [1 - high, 1 - low, 1 - mean] : [low, high, mean];
    return row('td', [names[index] ?? '', ...values.map((value) => (low <= high ? formatNumber(value, 4) : '–'))]);
  });
  return [element('table', {}, row('th', ['', 'Min', 'Max', 'Mean']), ...rows)];
}
