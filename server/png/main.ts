/** A worker thread that answers with one PNG, since a large one would hold up the extension host for seconds. */
import { parentPort, workerData } from 'node:worker_threads';
import { compare, errorRaster } from '../image/compare';
import { differencePainter, rowPainter } from '../image/paint';
import { finish } from '../image/work';
import { encodePainted, encodePng } from './encode';
import type { PngJob } from './thread';

function encode({ raster, tone, difference }: PngJob): Uint8Array {
  if (!difference) return encodePng(raster, tone);
  const errors = errorRaster(raster);
  finish(compare(raster, difference.reference, difference.tolerance, errors.samples));
  return encodePainted(raster, differencePainter(rowPainter(raster, tone), errors, difference.high));
}

parentPort?.postMessage(encode(workerData as PngJob));
