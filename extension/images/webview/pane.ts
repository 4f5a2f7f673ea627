import { differencePainter, errorRank, markRank, rowPainter } from '../../../server/image/paint';
import { isFloating, storedPixel } from '../../../server/image/raster';
import { paintSharp, paintShrunk } from '../../../server/image/screen';
import { describeProblem } from '../../../server/image/words';
import { element } from '../../platform/webview/dom';
import { currentMode, currentView } from './actions';
import { icon } from './icons';
import { inBackground } from './loading';
import { drawBackdrop, drawValues } from './overlay';
import { brightestError, onChange, onRender, state, toneFor, type Difference, type Layer } from './state';
import { placementOf } from './view';

/** Shows the image on one side. The first pane also shows the difference map. */
export function pane(side: number): HTMLElement {
  const canvas = element('canvas', { role: 'img' });
  const cursor = element('div', { className: 'cursor' });
  const caption = element('div', { className: 'chip caption' });
  const failure = element('div', { className: 'failure', role: 'alert' });
  const made = element('div', { className: `pane ${side ? 'second' : 'first'}` }, canvas, cursor, caption, failure);
  const difference = (): Difference | undefined => (currentMode() === 'difference' ? state.difference : undefined);
  const shown = (): boolean => side < state.pictures.length && !(side > 0 && currentMode() === 'difference');

  onChange(
    () => [state.pictures, currentMode()],
    () => {
      const picture = state.pictures[side];
      const names = state.pictures.map(({ name }) => name);
      made.hidden = !shown();
      canvas.ariaLabel = caption.textContent = currentMode() === 'difference' ? names.join(' − ') : (names[side] ?? '');
      caption.hidden = currentMode() === 'single';
      canvas.hidden = !picture?.pixels;
      failure.hidden = !canvas.hidden;
      failure.replaceChildren(
        icon('error'),
        element('h2', {}, `${picture?.name} cannot be shown`),
        ...(picture?.problems ?? []).map((problem) => element('p', {}, describeProblem(problem))),
      );
    },
  );

  let painting = new AbortController();
  const inputs = (): unknown[] => {
    const layer = state.layers[side];
    if (!layer || !shown()) return [];
    const look = JSON.stringify([toneFor(layer), currentView(), state.pane, devicePixelRatio]);
    return [layer.raster, look, difference(), difference() && brightestError()];
  };
  onChange(inputs, () => {
    painting.abort();
    painting = new AbortController();
    const layer = state.layers[side];
    if (layer && shown() && state.pane.width * state.pane.height > 0)
      paint(canvas, layer, difference(), painting.signal);
  });

  onRender(() => {
    const { left, top, zoom } = placementOf(currentView(), state.pane);
    cursor.hidden = !state.cursor || !state.layers[side];
    if (!state.cursor) return;
    const size = Math.max(zoom / devicePixelRatio, 7);
    const corner = (origin: number, at: number): number => (origin + (at + 0.5) * zoom) / devicePixelRatio - size / 2;
    cursor.style.translate = `${corner(left, state.cursor.x)}px ${corner(top, state.cursor.y)}px`;
    cursor.style.width = cursor.style.height = `${size}px`;
  });
  return made;
}

/** Paints at once, and paints a shrunk image again in full quality if nothing changes for a moment. */
function paint(canvas: HTMLCanvasElement, layer: Layer, difference: Difference | undefined, signal: AbortSignal): void {
  const { width, height } = state.pane;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  const context = canvas.getContext('2d');
  if (!context) return;

  const { raster, shape, step } = layer;
  const tone = toneFor(layer);
  const image = new ImageData(width, height);
  const screen = { width, height, pixels: new Int32Array(image.data.buffer) };
  const placement = placementOf(currentView(), state.pane);
  const colours = rowPainter(raster, tone);
  const painter = difference ? differencePainter(colours, difference.errors, brightestError()) : colours;
  const present = (): void => {
    context.putImageData(image, 0, 0);
    drawBackdrop(context, shape, placement);
  };

  paintSharp(screen, raster, painter, { ...placement, zoom: placement.zoom * step });
  present();
  const mark = step > 1 ? 'preview' : 'painted';
  if (performance.getEntriesByName(mark).length === 0) performance.mark(mark);
  if (step > 1) return;
  const { channel } = tone;
  drawValues(context, screen, shape, placement, (pixel) => {
    const values = storedPixel(difference?.errors ?? raster, pixel) ?? [];
    return difference ? values.filter(Boolean) : values.slice(channel ?? 0, (channel ?? 3) + 1);
  });
  if (placement.zoom >= 1) return;
  const rank = difference ? errorRank : isFloating(raster.samples) ? markRank : undefined;
  const refine = async (): Promise<void> => {
    await inBackground(paintShrunk(screen, raster, painter, placement, rank), signal);
    if (!signal.aborted) present();
  };
  setTimeout(() => void refine(), 60);
}
