import { percent } from '../../../server/analysis/words';
import { element } from '../../platform/webview/dom';

export interface Plot {
  title: string;
  /** Rising values, each with its occupancy in percent. */
  points: [value: number, occupancy: number][];
  current: [value: number, occupancy: number];
  /** The distance between the axis's labels. */
  tick: number;
  format: (value: number) => string;
  onPick: (value: number) => void;
}

const [width, height, left, right, top, bottom] = [440, 150, 40, 420, 8, 128];

function shape(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

export function plot({ title, points, current, tick, format, onPick }: Plot): HTMLElement {
  const most = points.at(-1)?.[0] ?? 1;
  const x = (value: number): number => left + (Math.min(value, most) / most) * (right - left);
  const y = (occupancy: number): number => bottom - (occupancy / 100) * (bottom - top);
  const words = ([value, occupancy]: [number, number]): string => `${format(value)}: ${percent(occupancy)}`;
  // An amount is rounded up to what is allocated, so each value's occupancy holds from the one before it.
  const steps = points.map(([value, occupancy]) => `V${y(occupancy)}H${x(value)}`).join('');
  const pointer = shape('circle', { class: 'pointer', r: 0 });
  const svg = shape('svg', {
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': `${title}. ${words(current)}`,
  });
  svg.append(
    ...[0, 25, 50, 75, 100].flatMap((level) => [
      shape('path', { class: 'grid', d: `M${left} ${y(level)}H${right}` }),
      shape('text', { x: left - 6, y: y(level) + 3, 'text-anchor': 'end' }, percent(level)),
    ]),
    ...Array.from({ length: Math.floor(most / tick) + 1 }, (_, index) =>
      shape('text', { x: x(index * tick), y: height - 6, 'text-anchor': 'middle' }, format(index * tick)),
    ),
    shape('path', { class: 'curve', d: `M${left} ${y(points[0]?.[1] ?? 0)}${steps}` }),
    pointer,
    shape('circle', { class: 'current', cx: x(current[0]), cy: y(current[1]), r: 4.5 }),
  );

  const readout = element('span', { className: 'muted' }, words(current));
  const pointAt = ({ clientX }: MouseEvent): [number, number] => {
    const box = svg.getBoundingClientRect();
    const at = ((clientX - box.left) / box.width) * width;
    return points.reduce((best, point) => (Math.abs(x(point[0]) - at) < Math.abs(x(best[0]) - at) ? point : best));
  };
  const point = (at: [number, number], radius: number): void => {
    readout.textContent = words(at);
    for (const [name, value] of Object.entries({ cx: x(at[0]), cy: y(at[1]), r: radius }))
      pointer.setAttribute(name, String(value));
  };
  svg.onpointermove = (event) => point(pointAt(event), 3);
  svg.onpointerleave = () => point(current, 0);
  svg.onclick = (event) => onPick(pointAt(event)[0]);
  return element('figure', {}, element('figcaption', {}, element('b', {}, title), readout), svg);
}
