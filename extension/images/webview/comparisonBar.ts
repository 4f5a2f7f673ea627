import { paletteOf } from '../../../server/image/colours';
import { verdictOf } from '../../../server/image/compare';
import { firstErrorColour } from '../../../server/image/paint';
import { formatNumber } from '../../../server/image/words';
import { element } from '../../platform/webview/dom';
import { currentMode, goToWorst, whyNotCompared } from './actions';
import { button, gradient, group, numberField, slider } from './controls';
import { icon } from './icons';
import { brightestError, onChange, onRender, state, update } from './state';

export function comparisonBar(): HTMLElement {
  const figures = element('div', { className: 'figures', role: 'status', ariaLabel: 'Differences' });
  const worst = button(icon('target'), 'Go to the Worst Pixel (W)', goToWorst, () => ({
    hidden: !state.difference?.comparison.worst,
  }));
  const tolerance = element(
    'label',
    { className: 'group end muted', title: 'A pixel differs if one of its samples differs by more than this' },
    'Tolerance',
    numberField(
      'Tolerance',
      () => state.tolerance,
      (value) => value >= 0 && update({ tolerance: value }),
    ),
  );
  const bar = element('div', { className: 'bar comparison' }, figures, worst, tolerance);
  onChange(
    () => [state.difference, state.pictures],
    () => {
      bar.hidden = state.pictures.length < 2;
      tolerance.hidden = whyNotCompared() !== undefined;
      figures.replaceChildren(...describeDifference());
    },
  );
  return bar;
}

function describeDifference(): HTMLElement[] {
  const verdict = (kind: 'pass' | 'warning', text: string): HTMLElement =>
    element('strong', { className: `verdict ${kind}` }, icon(kind), text);
  const figure = (label: string, value: string): HTMLElement =>
    element('span', {}, element('span', { className: 'muted' }, `${label} `), value);

  const reason = whyNotCompared();
  if (reason) return [verdict('warning', `Not compared. ${reason}`)];
  const comparison = state.difference?.comparison;
  if (!comparison) return [element('span', { className: 'muted' }, 'Comparing…')];
  const { differingPixels, pixels, maxError, psnr } = comparison;
  const share = differingPixels > 0 ? ` (${formatNumber((100 * differingPixels) / pixels, 3)}%)` : '';
  const [first, second] = state.layers.map((layer) => layer?.shape.maxval ?? 1);
  return [
    verdict(differingPixels > 0 ? 'warning' : 'pass', verdictOf(comparison) + share),
    maxError > 0 && figure('Largest error', formatNumber(maxError) + (first === second ? '' : ` of ${first}`)),
    Number.isFinite(psnr) && figure('PSNR', `${psnr.toFixed(2)} dB`),
  ].filter((each) => each !== false);
}

/** The difference map's key, with the slider that amplifies it. */
export function errorScale(): HTMLElement {
  const high = element('span', { className: 'high' });
  const ramp = element('span', { className: 'ramp' });
  ramp.style.background = gradient(paletteOf('inferno').subarray(firstErrorColour));
  const amplify = slider(
    'Amplify',
    [0, 12, 0.5],
    () => state.amplification,
    (amplification) => update({ amplification }),
  );
  const scale = group('Error scale', 'chip scale', '0', ramp, high, element('label', {}, 'Amplify', amplify));
  onRender(() => {
    scale.hidden = currentMode() !== 'difference' || !state.difference?.largest;
    high.textContent = formatNumber(brightestError(), 3);
  });
  return scale;
}
