import { paletteOf } from '../../../server/image/colours';
import { colourChannels } from '../../../server/image/raster';
import { formatNumber } from '../../../server/image/words';
import { element } from '../../platform/webview/dom';
import { gradient } from './controls';
import { onChange, presentLayers, state, toneFor, type Layer } from './state';

const channelColours = ['#f14c4c', '#3cb44b', '#3b8eea'];
const [width, height] = [512, 176];

/** The shown channels' histogram, with the part outside the displayed range shaded. A second image is a dotted line. */
export function histogram(): HTMLElement {
  const canvas = element('canvas', { width, height, role: 'img', ariaLabel: 'Histogram' });
  const ramp = element('div', { className: 'ramp' });
  const axis = element('div', { className: 'axis muted' });
  onChange(
    () => [state.inspector, state.layers, state.display],
    () => {
      const [layer, other] = presentLayers();
      const context = canvas.getContext('2d');
      context?.clearRect(0, 0, width, height);
      if (!state.inspector || !layer?.histogram || !context) return;
      const { low, high } = layer.histogram;
      const tone = toneFor(layer);
      const position = (value: number): number => Math.max(0, Math.min(1, (value - low) / (high - low)));
      const wheel = layer.shape.model === 'flow' && tone.channel === undefined;
      const [from, to] = [position(wheel ? -tone.high : tone.low), position(tone.high)];

      plot(context, layer, layer);
      if (other) plot(context, other, layer);
      context.fillStyle = '#80808038';
      context.fillRect(0, 0, from * width, height);
      context.fillRect(to * width, 0, width, height);
      ramp.hidden = wheel;
      ramp.style.background = gradient(paletteOf(shownChannels(layer).length > 1 ? 'gray' : tone.map));
      ramp.style.marginInline = `${from * 100}% ${(1 - to) * 100}%`;
      axis.replaceChildren(...[low, high].map((value) => element('span', {}, formatNumber(value, 4))));
    },
  );
  return element('div', { className: 'histogram' }, canvas, ramp, axis);
}

export function shownChannels({ shape }: Layer): number[] {
  const { channel } = state.display;
  return channel === undefined ? [...Array(colourChannels(shape)).keys()] : [channel];
}

function plot(context: CanvasRenderingContext2D, layer: Layer, main: Layer): void {
  if (!layer.histogram || !main.histogram) return;
  const channels = shownChannels(main);
  const factor = (main.shape.maxval ?? 1) / (layer.shape.maxval ?? 1);
  const { low, high } = main.histogram;
  const [start, end] = [layer.histogram.low, layer.histogram.high].map(
    (at) => (width * (at * factor - low)) / (high - low),
  ) as [number, number];
  const countsOf = (channel: number): Uint32Array => layer.histogram?.counts[channel] ?? new Uint32Array();
  const tallest = Math.max(1, ...channels.flatMap((channel) => [...countsOf(channel)]));
  for (const channel of channels) {
    const counts = countsOf(channel);
    const path = new Path2D();
    path.moveTo(start, height + 2);
    counts.forEach((count, bin) => {
      // On a square-root scale, one flat background does not hide everything else.
      const y = height + 1 - Math.sqrt(count / tallest) * (height - 8);
      for (const edge of [bin, bin + 1]) path.lineTo(start + ((end - start) * edge) / counts.length, y);
    });
    path.lineTo(end, height + 2);
    const colour = (main.shape.model !== 'gray' && channelColours[channel]) || '#909090';
    context.strokeStyle = colour;
    context.fillStyle = `${colour}50`;
    context.lineWidth = 2;
    context.setLineDash(layer === main ? [] : [2, 4]);
    if (layer === main) context.fill(path);
    context.stroke(path);
  }
}
