import type { Comparison } from '../../../server/image/compare';
import { defaultDisplay, toneOf, type Display, type Measured, type Tone } from '../../../server/image/display';
import type { Point, Raster } from '../../../server/image/raster';
import type { Histogram, Statistics } from '../../../server/image/statistics';
import type { Picture, ToHost } from '../protocol';
import type { Size, View } from './view';

/** An image as far as it has arrived. */
export interface Layer extends Measured {
  /** Every `step`th pixel: the preview, until `step` is 1. */
  raster: Raster;
  step: number;
  /** Those of the preview, until there is a histogram. */
  statistics: Statistics;
  histogram?: Histogram;
}

export interface Difference {
  comparison: Comparison;
  errors: Raster;
  /** The largest finite error above the tolerance. */
  largest: number;
}

export const modes = { side: 'Side by Side', wipe: 'Wipe', difference: 'Difference' };

/** What the user has set. It outlives reloads of the file and of the page. */
interface Choices {
  /** Absent while the image is fitted to its pane. */
  view?: View;
  display: Display;
  mode: keyof typeof modes;
  /** From 0 to 1. */
  wipe: number;
  tolerance: number;
  /** In stops. */
  amplification: number;
  inspector: boolean;
  /** The size that the view was chosen for, and the kind of samples that the display was. */
  size?: string;
  kind?: string;
}

export interface State extends Choices {
  item: number;
  frame: number;
  comparable: boolean;
  pictures: Picture[];
  /** One for each picture that has pixels. */
  layers: (Layer | undefined)[];
  /** From 0 to 1 while samples are arriving. */
  progress?: number;
  difference?: Difference;
  cursor?: Point;
  /** In device pixels. */
  pane: Size;
}

const host = acquireVsCodeApi<Choices>();

export const state: State = {
  display: defaultDisplay,
  mode: 'side',
  wipe: 0.5,
  tolerance: 0,
  amplification: 0,
  inspector: false,
  ...host.getState(),
  item: 0,
  frame: 0,
  comparable: false,
  pictures: [],
  layers: [],
  pane: { width: 0, height: 0 },
};

export function send(message: ToHost): void {
  host.postMessage(message);
}

const renderers: (() => void)[] = [];
let scheduled = false;
let saving: number | undefined;

/** Has `render` called before the next frame after any update. */
export function onRender(render: () => void): void {
  renderers.push(render);
}

/** Like `onRender`, but only when one of the values that `inputs` gives is another than last time. */
export function onChange(inputs: () => unknown[], render: () => void): void {
  let last: unknown[] | undefined;
  onRender(() => {
    const now = inputs();
    if (last?.length === now.length && now.every((value, index) => Object.is(value, last?.[index]))) return;
    last = now;
    render();
  });
}

export function update(changes: Partial<State> = {}): void {
  Object.assign(state, changes);
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    for (const render of renderers) render();
    clearTimeout(saving);
    saving = setTimeout(save, 200);
  });
}

function save(): void {
  const { view, display, mode, wipe, tolerance, amplification, inspector, size, kind } = state;
  host.setState({ view, display, mode, wipe, tolerance, amplification, inspector, size, kind });
}

export function adjust(changes: Partial<Display>): void {
  update({ display: { ...state.display, ...changes } });
}

export function presentLayers(): Layer[] {
  return state.layers.filter((layer) => layer !== undefined);
}

export function toneFor({ shape }: Layer): Tone {
  return toneOf(state.display, presentLayers(), shape);
}

/** The error that gets the brightest colour in the difference map. */
export function brightestError(): number {
  return (state.difference?.largest ?? 0) / 2 ** state.amplification;
}
