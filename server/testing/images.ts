import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../errors';
import { compare, mismatch, verdictOf } from '../image/compare';
import { decodeImages } from '../image/decode';
import type { Raster } from '../image/raster';
import { formatNumber } from '../image/words';
import { finish } from '../image/work';
import type { TestResult } from './run';

export interface ImageFinding {
  file: string;
  reference: string;
  /** Such as "out.ppm against ref.ppm: 12 pixels differ, largest error 3". */
  text: string;
}

function rasterOf(file: string): Raster {
  const { images, problems } = decodeImages(fs.readFileSync(file));
  const error = problems.find(({ severity }) => severity === 'error');
  if (error || !images[0]) throw new Error(`${path.basename(file)} is damaged. ${error?.message}`);
  return images[0].raster;
}

function differenceOf(file: string, reference: string): string {
  try {
    const [first, second] = [rasterOf(file), rasterOf(reference)];
    const reason = mismatch(first, second);
    if (reason) return reason;
    const comparison = finish(compare(first, second, 0));
    return `${verdictOf(comparison)}${comparison.worst ? `, largest error ${formatNumber(comparison.maxError)}` : ''}`;
  } catch (error) {
    return messageOf(error);
  }
}

/** How each image that a failed test wrote compares with its reference. Call it before the next test replaces them. */
export function imageFindings({ status, images, project }: TestResult): ImageFinding[] {
  if (status !== 'failed') return [];
  const named = (file: string): string => path.relative(project.folder, file);
  return images.flatMap(({ file, reference }) =>
    reference
      ? [{ file, reference, text: `${named(file)} against ${named(reference)}: ${differenceOf(file, reference)}` }]
      : [],
  );
}
