import { setImmediate as pause } from 'node:timers/promises';
import { compare, mismatch } from '../../server/image/compare';
import { defaultDisplay, toneOf } from '../../server/image/display';
import { paintAll, rowPainter } from '../../server/image/paint';
import { subsample } from '../../server/image/raster';
import { isDamaged } from '../../server/image/scanner';
import { measure } from '../../server/image/statistics';
import { finish, finishInSlices } from '../../server/image/work';
import type { Picture, Thumbnail } from './protocol';
import type { Contents, Source } from './sources';

const previewBytes = 2 ** 20;
const thumbnailSize = 192;

export function pictureOf(name: string, { frames, problems }: Contents, frame: number): Picture {
  const shown = frames[Math.min(frame, frames.length - 1)];
  const picture = { name, description: '', comments: [], problems, frames: frames.length };
  if (!shown) return picture;
  const { samples, ...shape } = shown.raster;
  const step = Math.min(shape.rows, Math.ceil(Math.sqrt(samples.byteLength / previewBytes)));
  const pixels = { shape, step, preview: subsample(shown.raster, step) };
  return { ...picture, description: shown.description, comments: shown.comments, pixels };
}

export async function thumbnailOf(sources: Source[]): Promise<Thumbnail> {
  const [contents, reference] = await Promise.all(sources.map((source) => source.load()));
  const raster = contents?.frames[0]?.raster;
  if (!raster) return { problem: 'Unreadable' };
  const small = subsample(raster, Math.ceil(Math.max(raster.width, raster.rows) / thumbnailSize));
  const tone = toneOf(defaultDisplay, [{ shape: small, statistics: finish(measure(small)) }], small);
  const rgba = paintAll(small, rowPainter(small, tone));
  const image = small.rows > 0 ? { width: small.width, height: small.rows, rgba } : undefined;
  if (isDamaged(contents)) return { image, problem: 'Damaged' };
  if (!reference) return { image };
  const notComparable = { image, problem: 'Not comparable' };
  if (isDamaged(reference) || reference.frames.length !== contents.frames.length) return notComparable;
  let maxError = 0;
  for (const [index, frame] of contents.frames.entries()) {
    const other = reference.frames[index]?.raster;
    if (!other || mismatch(frame.raster, other)) return notComparable;
    maxError = Math.max(maxError, (await finishInSlices(compare(frame.raster, other, 0), pause))?.maxError ?? 0);
  }
  return { image, maxError };
}
