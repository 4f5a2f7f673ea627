import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Tone } from '../image/display';
import type { Raster } from '../image/raster';

/** An image, or the map of its differences from a reference. */
export interface PngJob {
  raster: Raster;
  tone: Tone;
  difference?: { reference: Raster; tolerance: number; high: number };
}

/** `script` is dist/png.js. */
export async function encodeInThread(script: string, job: PngJob): Promise<Uint8Array> {
  const [png] = (await once(new Worker(script, { workerData: job }), 'message')) as [Uint8Array];
  return png;
}
