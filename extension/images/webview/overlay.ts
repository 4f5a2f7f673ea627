/** What is drawn under and over the pixels of a pane. */
import { brightness } from '../../../server/image/colours';
import type { Point, Shape } from '../../../server/image/raster';
import type { Placement, Screen } from '../../../server/image/screen';
import { formatNumber } from '../../../server/image/words';

type Context = CanvasRenderingContext2D;

function pattern(context: Context, shade: (x: number, y: number) => boolean, size: number): CanvasPattern | string {
  const tile = new ImageData(size, size);
  for (let at = 0; at < size * size; at++)
    tile.data.set([128, 128, 128, shade(at % size, Math.floor(at / size)) ? 90 : 25], at * 4);
  const canvas = new OffscreenCanvas(size, size);
  canvas.getContext('2d')?.putImageData(tile, 0, 0);
  return context.createPattern(canvas, 'repeat') ?? 'gray';
}

/** Chequers behind transparent pixels, stripes where rows are missing, and an edge for images the colour of the theme. */
export function drawBackdrop(context: Context, shape: Shape, { left, top, zoom }: Placement): void {
  const { width, height } = context.canvas;
  const fill = (from: number, rows: number, grow: number, style: CanvasPattern | string): void => {
    const [x0, y0] = [Math.max(-2, left), Math.max(-2, Math.round(top + from * zoom))];
    const x1 = Math.min(width + 2, Math.round(left + shape.width * zoom));
    const y1 = Math.min(height + 2, Math.round(top + (from + rows) * zoom));
    if (x1 < x0 || y1 < y0) return;
    context.fillStyle = context.strokeStyle = style;
    if (grow) context.strokeRect(x0 - grow, y0 - grow, x1 - x0 + 2 * grow, y1 - y0 + 2 * grow);
    else context.fillRect(x0, y0, x1 - x0, y1 - y0);
  };
  context.globalCompositeOperation = 'destination-over';
  if (shape.alpha)
    fill(
      shape.top,
      shape.rows,
      0,
      pattern(context, (x, y) => x < 8 === y < 8, 16),
    );
  if (shape.rows < shape.height) {
    const stripes = pattern(context, (x, y) => (x + y) % 12 < 3, 12);
    fill(shape.top > 0 ? 0 : shape.rows, shape.height - shape.rows, 0, stripes);
  }
  fill(0, shape.height, 0.5, '#80808060');
  context.globalCompositeOperation = 'source-over';
}

/** A grid, and in each pixel its values, once the pixels are large enough for them. */
export function drawValues(
  context: Context,
  screen: Screen,
  shape: Shape,
  { left, top, zoom }: Placement,
  valuesAt: (pixel: Point) => number[],
): void {
  if (zoom < 16 * devicePixelRatio) return;
  const between = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);
  const inView = (origin: number, room: number, from: number, to: number): number[] =>
    between(Math.max(from, Math.floor(-origin / zoom)), Math.min(to, Math.ceil((room - origin) / zoom)));
  const columns = inView(left, screen.width, 0, shape.width);
  const rows = inView(top, screen.height, shape.top, shape.top + shape.rows);
  const cells = rows.flatMap((y) => columns.map((x) => ({ x, y, left: left + x * zoom, top: top + y * zoom })));

  context.fillStyle = '#80808048';
  const [firstCell] = cells;
  if (!firstCell) return;
  for (const x of columns) context.fillRect(Math.round(left + x * zoom), firstCell.top, 1, rows.length * zoom);
  for (const y of rows) context.fillRect(firstCell.left, Math.round(top + y * zoom), columns.length * zoom, 1);

  const lines = cells.map((cell) => valuesAt(cell).map((value) => formatNumber(value, 4)));
  const longest = lines.flat().reduce((most, text) => Math.max(most, text.length), 3);
  const count = lines.reduce((most, { length }) => Math.max(most, length), 1);
  const size = Math.floor(Math.min(14 * devicePixelRatio, (zoom * 1.35) / longest, (zoom * 0.7) / count));
  if (size < 9 * devicePixelRatio) return;
  context.font = `${size}px ${getComputedStyle(context.canvas).fontFamily}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  cells.forEach((cell, index) => {
    const at = Math.max(0, Math.round(cell.top)) * screen.width + Math.max(0, Math.round(cell.left));
    const colour = screen.pixels[at] ?? 0;
    context.fillStyle = colour >>> 24 < 128 ? 'gray' : brightness(colour) > 128 ? 'black' : 'white';
    lines[index]?.forEach((text, line) =>
      context.fillText(text, cell.left + zoom / 2, cell.top + zoom / 2 + (line - (count - 1) / 2) * size * 1.2),
    );
  });
}
