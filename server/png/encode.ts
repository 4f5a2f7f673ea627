import { constants } from 'node:zlib';
import { PNG, type ColorType } from 'pngjs';
import type { Tone } from '../image/display';
import { paintAll, rowPainter, type RowPainter } from '../image/paint';
import type { Raster, Shape } from '../image/raster';

/** A PNG of the rows that the raster holds. Where the tone changes nothing, samples keep their depth and channels. */
export function encodePng(raster: Raster, tone: Tone): Uint8Array {
  const { channels, maxval, samples } = raster;
  const unchanged = tone.low === 0 && tone.channel === undefined && tone.map === 'gray' && !tone.gamma;
  const fitsPng = channels === (raster.model === 'rgb' ? 3 : 1) + Number(raster.alpha);
  if (!unchanged || !fitsPng || maxval !== tone.high) return encodePainted(raster, rowPainter(raster, tone));

  const white = maxval > 255 ? 65535 : 255;
  const stored = samples instanceof Uint8Array || samples instanceof Uint16Array;
  if (stored && maxval === white) return write(raster, samples);
  const data = maxval > 255 ? new Uint16Array(samples.length) : new Uint8Array(samples.length);
  for (let index = 0; index < data.length; index++) {
    data[index] = Math.max(0, Math.min(white, Math.round(((samples[index] as number) * white) / maxval)));
  }
  return write(raster, data);
}

export function encodePainted(shape: Shape, paint: RowPainter): Uint8Array {
  return write({ ...shape, channels: 4 }, paintAll(shape, paint));
}

const colourTypes: Record<number, ColorType> = { 1: 0, 2: 4, 3: 2, 4: 6 };
const rowAboveFilter = 2;

function write({ width, rows, channels }: Shape, samples: Uint8Array | Uint8ClampedArray | Uint16Array): Uint8Array {
  const data = Buffer.from(samples.buffer, samples.byteOffset, samples.byteLength);
  return PNG.sync.write({ width, height: rows, data } as PNG, {
    colorType: colourTypes[channels],
    inputColorType: colourTypes[channels],
    inputHasAlpha: channels % 2 === 0,
    bitDepth: samples instanceof Uint16Array ? 16 : 8,
    // Trying every filter on every row takes several times as long, for files that are little smaller.
    filterType: rowAboveFilter,
    deflateLevel: constants.Z_BEST_SPEED,
    deflateStrategy: constants.Z_DEFAULT_STRATEGY,
  });
}
