import { encode } from 'fast-png';
import type { Tone } from './display';
import { paintAll, rowPainter, type RowPainter } from './paint';
import type { Raster, Shape } from './raster';

/** A PNG of the rows that the raster holds. Where the tone changes nothing, samples keep their depth and channels. */
export function encodePng(raster: Raster, tone: Tone): Uint8Array {
  const { width, rows: height, channels, maxval, samples } = raster;
  const unchanged = tone.low === 0 && tone.channel === undefined && tone.map === 'gray' && !tone.gamma;
  const fitsPng = channels === (raster.model === 'rgb' ? 3 : 1) + Number(raster.alpha);
  if (!unchanged || !fitsPng || maxval !== tone.high) return encodePainted(raster, rowPainter(raster, tone));

  const depth = maxval > 255 ? 16 : 8;
  const white = 2 ** depth - 1;
  const stored = samples instanceof Uint8Array || samples instanceof Uint16Array;
  if (stored && maxval === white) return encode({ width, height, channels, depth, data: samples });
  const data = depth === 16 ? new Uint16Array(samples.length) : new Uint8Array(samples.length);
  for (let index = 0; index < data.length; index++) {
    data[index] = Math.max(0, Math.min(white, Math.round(((samples[index] as number) * white) / maxval)));
  }
  return encode({ width, height, channels, depth, data });
}

export function encodePainted(shape: Shape, paint: RowPainter): Uint8Array {
  return encode({ width: shape.width, height: shape.rows, data: paintAll(shape, paint) });
}
