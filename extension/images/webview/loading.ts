/** Brings samples from the host and analyses them, in pieces small enough to keep the window responsive. */
import { compare, errorRaster, mismatch } from '../../../server/image/compare';
import { defaultDisplay } from '../../../server/image/display';
import { samplesLike, subsample, type Raster, type Samples } from '../../../server/image/raster';
import { histogramOf, measure } from '../../../server/image/statistics';
import { finish, finishInSlices, type Work } from '../../../server/image/work';
import type { Picture, ToPage } from '../protocol';
import { onChange, presentLayers, send, state, update, type Layer } from './state';

const bandBytes = 2 * 2 ** 20;
const bandsInFlight = 3;

export function inBackground<Result>(work: Work<Result>, signal: AbortSignal): Promise<Result | undefined> {
  return finishInSlices(work, () => new Promise((resolve) => setTimeout(resolve)), signal);
}

let loading = new AbortController();
let onBand: ((band: Extract<ToPage, { type: 'band' }>) => void) | undefined;

export function receiveBand(band: Extract<ToPage, { type: 'band' }>): void {
  onBand?.(band);
}

export async function show({
  id,
  item,
  frame,
  pictures,
  comparable,
}: Extract<ToPage, { type: 'show' }>): Promise<void> {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const shape = pictures.find(({ pixels }) => pixels)?.pixels?.shape;
  const size = shape ? `${shape.width} ${shape.height}` : state.size;
  const kind = shape ? `${shape.model} ${shape.channels} ${shape.maxval}` : state.kind;
  const present = (layers: (Layer | undefined)[]): void => {
    if (size !== state.size) update({ size, view: undefined, cursor: undefined });
    if (kind !== state.kind) update({ kind, display: defaultDisplay });
    update({ item, frame, comparable, pictures, layers });
  };

  let layers = pictures.map(previewOf);
  if (layers.some((layer) => layer && layer.step > 1)) {
    // A sharp image that is about to be replaced is better to look at than a coarse one.
    const refreshing = size === state.size && item === state.item && presentLayers().some(({ step }) => step === 1);
    if (!refreshing) present(layers);
    for (const [side, layer] of layers.entries()) {
      if (!layer || layer.step === 1) continue;
      const progress = (part: number): void => update({ progress: (side + part) / layers.length });
      const raster = await readRaster(id, side, layer, progress);
      layers = layers.with(side, { ...layer, raster, step: 1 });
      if (signal.aborted) return;
    }
  }
  present(layers);
  update({ progress: undefined });

  for (const [side, layer] of layers.entries()) {
    const statistics = layer && (await inBackground(measure(layer.raster), signal));
    const histogram = statistics && (await inBackground(histogramOf(layer.raster, statistics), signal));
    if (histogram && !signal.aborted) update({ layers: state.layers.with(side, { ...layer, statistics, histogram }) });
  }
}

function previewOf({ pixels }: Picture): Layer | undefined {
  if (!pixels) return undefined;
  const { shape, preview, step } = pixels;
  // With a maxval the first paint hardly depends on the statistics, so it should not wait for more than a rough guess.
  const sample = shape.maxval && step > 1 ? subsample(preview, 8) : preview;
  return { shape, raster: preview, step, statistics: finish(measure(sample)) };
}

/** Never settles if another image is shown first, since the host then stops answering. */
function readRaster(id: number, side: number, layer: Layer, progress: (part: number) => void): Promise<Raster> {
  const { shape } = layer;
  const samples: Samples = samplesLike(layer.raster.samples, shape.width * shape.rows * shape.channels);
  let [requested, received] = [0, 0];
  const request = (): void => {
    const start = requested;
    requested = Math.min(samples.length, start + bandBytes / samples.BYTES_PER_ELEMENT);
    if (requested > start) send({ type: 'read', id, side, start, end: requested });
  };
  return new Promise((resolve) => {
    onBand = (band) => {
      if (band.id !== id) return;
      samples.set(band.samples, band.start);
      received += band.samples.length;
      progress(received / samples.length);
      if (received < samples.length) return request();
      onBand = undefined;
      resolve({ ...shape, samples });
    };
    for (let count = 0; count < bandsInFlight; count++) request();
  });
}

/** Keeps `state.difference` in step with the images and the tolerance. */
export function watchDifference(): void {
  let comparing = new AbortController();
  const rasters = (): (Raster | undefined)[] =>
    state.layers.map((layer) => (layer?.step === 1 ? layer.raster : undefined));
  async function run(): Promise<void> {
    comparing.abort();
    const { signal } = (comparing = new AbortController());
    const [first, second] = rasters();
    update({ difference: undefined });
    if (!first || !second || mismatch(first, second)) return;
    const errors = errorRaster(first);
    const comparison = await inBackground(compare(first, second, state.tolerance, errors.samples), signal);
    const largest = (await inBackground(measure(errors), signal))?.channels[0]?.high ?? 0;
    if (comparison && !signal.aborted) update({ difference: { comparison, errors, largest } });
  }
  onChange(
    () => [...rasters(), state.tolerance],
    () => void run(),
  );
}
