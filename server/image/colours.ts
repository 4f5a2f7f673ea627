import { rgb } from 'd3-color';
import { interpolateInferno, interpolateRdBu, interpolateTurbo, interpolateViridis } from 'd3-scale-chromatic';

/** A colour as the four bytes of a canvas pixel, read as one little-endian integer. */
export function pack(red: number, green: number, blue: number, alpha = 255): number {
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

export function cssColour(colour: number): string {
  return `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255})`;
}

export function brightness(colour: number): number {
  return (77 * (colour & 255) + 150 * ((colour >> 8) & 255) + 29 * ((colour >> 16) & 255)) >> 8;
}

/** Colours that no colour map holds. */
export const marks = { nan: pack(255, 0, 221), positive: pack(0, 255, 247), negative: pack(0, 47, 255) };

export function markOf(value: number): number {
  return Number.isNaN(value) ? marks.nan : value > 0 ? marks.positive : marks.negative;
}

const interpolators = {
  gray: (level: number) => rgb(level * 255, level * 255, level * 255).formatHex(),
  viridis: interpolateViridis,
  inferno: interpolateInferno,
  turbo: interpolateTurbo,
  diverging: (level: number) => interpolateRdBu(1 - level),
};

export type ColourMap = keyof typeof interpolators;
export const colourMaps = Object.keys(interpolators) as ColourMap[];

const palettes: Partial<Record<ColourMap, Int32Array>> = {};

/** A map's 256 colours, from low to high. */
export function paletteOf(map: ColourMap): Int32Array {
  return (palettes[map] ??= Int32Array.from({ length: 256 }, (_, index) => {
    const { r, g, b } = rgb(interpolators[map](index / 255));
    return pack(r, g, b);
  }));
}

/** The Middlebury colour wheel: each hue, and the number of steps from it to the next. */
const hues = [
  [[255, 0, 0], 15],
  [[255, 255, 0], 6],
  [[0, 255, 0], 4],
  [[0, 255, 255], 11],
  [[0, 0, 255], 13],
  [[255, 0, 255], 6],
] as const;

const wheel = hues.flatMap(([hue, steps], index) => {
  const [next] = hues[index + 1] ?? hues[0];
  return Array.from({ length: steps }, (_, step) =>
    hue.map((part, channel) => part + Math.trunc((((next[channel] as number) - part) * step) / steps)),
  ).flat();
});

/** Hue shows the direction of a vector and saturation its length. One longer than 1 is darkened. */
export function flowColour(u: number, v: number): number {
  const length = Math.sqrt(u * u + v * v);
  const position = ((Math.atan2(-v, -u) / Math.PI + 1) / 2) * (wheel.length / 3 - 1);
  const before = Math.floor(position);
  let colour = pack(0, 0, 0);
  for (let channel = 0; channel < 3; channel++) {
    const from = wheel[before * 3 + channel] as number;
    const to = wheel[(before * 3 + 3 + channel) % wheel.length] as number;
    const part = from + (to - from) * (position - before);
    // The margin keeps the longest vector, which is scaled to 1 give or take rounding, from being darkened.
    colour |= (length <= 1 + 1e-9 ? 255 - length * (255 - part) : part * 0.75) << (8 * channel);
  }
  return colour;
}
