import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { eventually, useEditor } from '../support/editor';
import { bytesOf, floats, netpbm, netpbmSamples, nextBand } from '../support/images';

/** Large enough to arrive as a preview and several bands. Each pixel holds its own coordinates. */
function large(blue = 65535) {
  const words = new Uint16Array(1200 * 900 * 3).map(
    (_, at) => [Math.floor(at / 3) % 1200, Math.floor(at / 3600), blue][at % 3],
  );
  return bytesOf('P6 1200 900 65535\n', Buffer.from(words.buffer).swap16());
}

const small = (middle) => `P3 3 3 255 ${'1 2 3 '.repeat(4)}${middle} ${'1 2 3 '.repeat(4)}`;

const editor = useEditor({
  examples: ['image-filter'],
  files: {
    'a [1].ppm': small('10 20 30'),
    'image-filter/data/earlier.ppm': small('0 0 0'),
    'b.ppm': small('10 25 30'),
    'large.ppm': large(),
    'depth.pfm': bytesOf('Pf 1 1 -1\n', floats([NaN]), 'Pf 1 1 -1\n', floats([0.1])),
    'broken.pgm': 'P5 4 <b>x</b>',
  },
});

const view = () => editor.webview();
const text = (selector) => async () => (await view().locator(selector).first().innerText()).replace(/\s+/g, ' ').trim();
const write = (name, content) => fs.writeFileSync(path.join(editor.root, name), content);

async function open(name) {
  await editor.command('View: Close All Editors');
  await editor.openFile(name);
  await view().locator('.pane.first').waitFor();
}

async function press(...keys) {
  for (const key of keys) await view().locator('.stage').press(key);
}

/** The colour on the canvas in the corner of the inspected pixel, clear of its grid line and its numbers. */
const inspectedColour = () =>
  view()
    .locator('.pane.first')
    .evaluate((pane) => {
      const [cursor, canvas] = ['.cursor', 'canvas'].map((part) => pane.querySelector(part));
      const [box, origin] = [cursor, canvas].map((part) => part.getBoundingClientRect());
      return [...canvas.getContext('2d').getImageData(box.x - origin.x + 3, box.y - origin.y + 3, 1, 1).data];
    });

it('shows stored values, and keeps the view when the file changes', async () => {
  await open('a [1].ppm');
  await eventually(text('.summary')).toBe('a [1].ppm · 3 × 3 · P3 plain PPM · maxval 255');
  await press('Shift+ArrowRight', '-', '-', 'c', 'c');
  await eventually(text('.readout')).toBe('x 1 y 1 R 10 G 20 B 30');
  await eventually(inspectedColour).toEqual([20, 20, 20, 255]);
  const zoom = await text('.zoom')();

  write('a [1].ppm', small('10 21 30').slice(0, -12));
  await eventually(text('.notices')).toContain('expected 27 samples but found 21');
  await eventually(inspectedColour).toEqual([21, 21, 21, 255]);
  write('a [1].ppm', small('10 20 30'));
  await eventually(text('.readout')).toBe('x 1 y 1 R 10 G 20 B 30');
  expect([await text('.zoom')(), await text('.notices')()]).toEqual([zoom, '']);
});

it('exports what it shows', async () => {
  await press('s');
  await editor.page.locator('.quick-input-title', { hasText: 'Export as PNG' }).waitFor();
  await editor.clickButton('OK');
  const file = path.join(editor.root, 'a [1].png');
  await eventually(() => fs.existsSync(file) && fs.statSync(file).size > 0).toBe(true);
  expect(netpbmSamples(netpbm('pngtopam', [file])).slice(9, 15)).toEqual([2, 2, 2, 20, 20, 20]);
});

it('compares two images', async () => {
  await view().getByRole('button', { name: 'Compare With…' }).click();
  await editor.pick('b.ppm');
  await editor.page.locator('.tab.active', { hasText: '↔ b.ppm' }).waitFor();
  await view().getByRole('button', { name: 'Difference' }).click();
  await eventually(text('.figures')).toBe('1 pixel differs (11.1%) Largest error 5 PSNR 48.47 dB');
  await press('w');
  await eventually(text('.readout')).toBe('x 1 y 1 R 10 G 20 B 30 R 10 G 25 B 30 Δ 5');
  await eventually(inspectedColour).toEqual([252, 255, 164, 255]);

  await view().getByLabel('Tolerance').fill('5');
  await view().getByLabel('Tolerance').press('Enter');
  await eventually(text('.verdict')).toBe('Within tolerance');
  write('b.ppm', 'P3 1 1 255 0 0 0');
  await eventually(text('.verdict')).toBe('Not compared. The sizes differ: 3 × 3 against 1 × 1.');
});

it('zooms about the pointer, on an image that arrives in bands', async () => {
  await open('large.ppm');
  await view()
    .locator('.pane.first canvas')
    .hover({ position: { x: 700, y: 600 } });
  await eventually(text('.readout')).toMatch(/^x (\d+) y (\d+) R \1 G \2 B 65535$/);
  const pixel = async () => (await text('.readout')()).match(/\d+/g).slice(0, 2).map(Number);
  const [x, y] = await pixel();
  for (let turn = 0; turn < 8; turn++) await editor.page.mouse.wheel(0, -120);
  await eventually(text('.zoom')).toMatch(/^1\d\d\d%$/);
  const [zoomedX, zoomedY] = await pixel();
  expect(Math.hypot(zoomedX - x, zoomedY - y)).toBeLessThan(3);
});

it('takes new samples as binary, and finds its view again after the page is reloaded', async () => {
  const zoom = await text('.zoom')();
  const band = await nextBand(view(), () => write('large.ppm', large(7)));
  expect(band).toMatchObject({ type: 'Uint16Array', carried: band.bytes });
  await eventually(text('.readout')).toMatch(/ B 7$/);

  await view()
    .locator('body')
    .evaluate(() => new Promise((saved) => setTimeout(saved, 500)));
  await editor.command('Developer: Reload Webviews');
  await eventually(text('.readout')).toBe('');
  await eventually(text('.zoom')).toBe(zoom);
});

it('marks NaN, and steps through the images of a file', async () => {
  await open('depth.pfm');
  await eventually(text('.legend')).toBe('1 NaN');
  await press('Shift+ArrowRight');
  await eventually(inspectedColour).toEqual([255, 0, 221, 255]);
  await press('PageDown');
  await eventually(text('.readout')).toBe('x 0 y 0 Y 0.1');
});

it('gives the cause of a failure as text', async () => {
  await open('broken.pgm');
  await eventually(text('.failure p')).toBe(
    'The height must be a whole number above zero, but is "<b>x</b>". (Line 1, byte 5)',
  );
});

it('opens what a run wrote beside its reference, and leaves the focus in the terminal', async () => {
  await editor.command('View: Close All Editors');
  await editor.openFile('image-filter/main.cu');
  await editor.command('CUDA: Run Sample');
  await eventually(text('.verdict')).toBe('Identical');
  expect(await view().locator('.caption').allInnerTexts()).toEqual(['output.ppm', 'reference.ppm']);
  expect(await view().locator('.gallery').isVisible()).toBe(false);
  expect(await editor.page.evaluate(() => document.activeElement.closest('.terminal-wrapper') !== null)).toBe(true);
  expect(await editor.editorText()).toContain('Sobel');

  await press('Shift+ArrowRight', ...Array(7).fill('+'));
  await eventually(text('.zoom')).toBe('3200%');
  await eventually(text('.readout')).toMatch(/ R \d+/);
  const [x, y, ...shown] = (await text('.readout')()).match(/\d+/g).map(Number);
  const cut = netpbm('pamcut', [`${x}`, `${y}`, '1', '1', path.join(editor.root, 'image-filter/output.ppm')]);
  expect(shown.slice(0, 3)).toEqual(netpbmSamples(cut));
  await eventually(inspectedColour).toEqual([...netpbmSamples(cut), 255]);
});

it("shows a sample's images as a gallery", async () => {
  await editor.command('CUDA: Show Sample Images');
  await eventually(text('.gallery')).toBe('OUTPUTS output.ppm ✓ Matches REFERENCES reference.ppm INPUTS earlier.ppm');
  await view().getByRole('button', { name: 'earlier.ppm' }).click();
  await eventually(text('.summary')).toContain('data/earlier.ppm · 3 × 3');
});
