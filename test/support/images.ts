import { execFileSync } from 'node:child_process';
import { decodeImages } from '../../server/image/decode';
import { tool } from './tools';

/** Text as Latin-1, and lists as bytes. */
export const bytesOf = (...parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part))));

export const floats = (values) => new Uint8Array(Float32Array.from(values).buffer);
export const flowFile = (width, height, values) =>
  bytesOf('PIEH', new Uint8Array(Int32Array.of(width, height).buffer), floats(values));

export const rasterOf = (...parts) => decodeImages(bytesOf(...parts)).images[0].raster;

export const netpbm = (program, args, input?) =>
  execFileSync(tool(program), args, { input, maxBuffer: Infinity, stdio: 'pipe' });

/** The samples of a file's first image, according to Netpbm. */
export const netpbmSamples = (file) => netpbm('pamtable', [], file).toString().match(/\d+/g).map(Number);

/** The next band of samples that reaches a viewer after `change`: its array type, its size, and that of its buffer. */
export async function nextBand(webview, change) {
  const body = webview.locator('body');
  await body.evaluate(() => {
    globalThis.band = new Promise((resolve) =>
      addEventListener('message', ({ data: { samples } }) => {
        if (samples)
          resolve({ type: samples.constructor.name, bytes: samples.byteLength, carried: samples.buffer?.byteLength });
      }),
    );
  });
  change();
  return body.evaluate(() => globalThis.band);
}
