import type { ColourMap } from './colours';
import { colourChannels, type Shape } from './raster';
import { span, type Range, type Statistics } from './statistics';

/** The user's choices of how samples become colours. */
export interface Display {
  /** Absent where all channels are shown together. */
  channel?: number;
  /** `auto` stretches from the lowest sample to the highest. */
  range: 'default' | 'auto' | Range;
  /** In stops. */
  exposure: number;
  map: ColourMap;
  /** Samples are linear light, to be encoded as sRGB. */
  gamma: boolean;
}

/** A display with its range settled: `low` is black and `high` is white. For flow, `high` is full saturation. */
export interface Tone extends Range, Pick<Display, 'channel' | 'map' | 'gamma'> {}

export const defaultDisplay: Display = { range: 'default', exposure: 0, map: 'gray', gamma: false };

export interface Measured {
  shape: Shape;
  /** Needed unless the image has a maxval and the range is the default. */
  statistics?: Statistics;
}

/** The range before exposure that images shown together share, in the units of the first. */
export function rangeOf({ range, channel }: Display, images: Measured[]): Range {
  if (typeof range === 'object') return range;
  const first = images[0]?.shape;
  if (first?.maxval && range === 'default') return { low: 0, high: first.maxval };
  if (first?.model === 'flow' && channel === undefined) {
    return span(images.map(({ statistics }) => ({ low: 0, high: statistics?.fastest ?? 0 })));
  }
  const shown = images.flatMap(({ shape, statistics }) => {
    const factor = (first?.maxval ?? 1) / (shape.maxval ?? 1);
    return (statistics?.channels ?? [])
      .slice(channel ?? 0, channel === undefined ? colourChannels(shape) : channel + 1)
      .map(({ low, high, mean }) => ({ low: low * factor, high: high * factor, mean: mean * factor }));
  });
  const all = span(shown);
  // Colours meant for 0 to 1 stay there, so that a few very bright pixels do not turn the rest black.
  const normalised = all.low >= 0 && all.high > 0.1 && shown.every(({ mean }) => !(mean > 1));
  return range === 'default' && normalised && (first?.model === 'rgb' || all.high <= 1) ? { low: 0, high: 1 } : all;
}

/** The tone of one of the images that are shown together. */
export function toneOf(display: Display, images: Measured[], shape: Shape): Tone {
  const { low, high } = rangeOf(display, images);
  const factor = (shape.maxval ?? 1) / (images[0]?.shape.maxval ?? 1);
  const { channel, exposure, map, gamma } = display;
  return {
    channel: channel !== undefined && channel < shape.channels ? channel : undefined,
    low: low * factor,
    high: (low + (high - low) / 2 ** exposure) * factor,
    map,
    gamma,
  };
}
