import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { read as readThing } from '@thi.ng/pixel-io-netpbm';
import ppm from 'ppm';
import { decodeImages } from '../../server/image/decode';
import { launchEditor } from '../support/editor-launch';
import { nextBand } from '../support/images';
import { cliCommand, command, compare, record } from './measure';

/** Gradients under noise, so that nothing on the way can compress them much. */
function samplesOf(width, height, maxval, seed = 1) {
  const samples = new (maxval > 255 ? Uint16Array : Uint8Array)(width * height * 3);
  for (let index = 0, state = seed; index < samples.length; index++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const level = [(index % (width * 3)) / (width * 3), index / samples.length, 0.5][index % 3];
    samples[index] = maxval * (0.9 * level + (0.1 * state) / 2 ** 32);
  }
  return samples;
}

function p6(width, height, maxval = 255, seed = 1) {
  const data = Buffer.from(samplesOf(width, height, maxval, seed).buffer);
  return Buffer.concat([Buffer.from(`P6\n${width} ${height}\n${maxval}\n`), maxval > 255 ? data.swap16() : data]);
}

async function decoders() {
  const raw = p6(3840, 2160);
  await compare('Decode a 4K P6', {
    'cuda-workbench': () => decodeImages(raw),
    'cuda-workbench, and a copy of the samples': () => decodeImages(raw).images[0].raster.samples.slice(),
    '@thi.ng/pixel-io-netpbm': () => readThing(raw),
  });
  // @thi.ng/pixel-io-netpbm reads no plain files, and image-js no Netpbm at all.
  const plain = Buffer.from(`P3\n1920 1080\n255\n${samplesOf(1920, 1080, 255).join(' ')}\n`);
  await compare(
    'Decode a 1080p P3',
    { 'cuda-workbench': () => decodeImages(plain), ppm: () => promisify(ppm.parse)(Readable.from([plain])) },
    { runs: 5 },
  );
}

async function commandLine(cwd) {
  const options = { cwd, exitCodes: [0, 1] };
  await compare('Compare two 4K P6 files', {
    'image diff': cliCommand(['image', 'diff', '4k.ppm', 'other.ppm'], options),
    pnmpsnr: command('pnmpsnr', ['-rgb', '4k.ppm', 'other.ppm'], { cwd }),
  });
  await compare(
    'Convert a 4K P6 to PNG',
    {
      'image convert': cliCommand(['image', 'convert', '4k.ppm', '4k.png'], { cwd }),
      pnmtopng: command('pnmtopng', ['4k.ppm'], { cwd }),
    },
    { runs: 3 },
  );
}

/** Milliseconds from a click on the file in the Explorer, and the longest that the window went without a frame. */
async function open(editor, name) {
  const { page } = editor;
  await page.evaluate(`{
    const times = (window.times = { stall: 0, last: performance.now() });
    addEventListener('pointerup', () => (times.clicked = performance.timeOrigin + performance.now()), { capture: true, once: true });
    const tick = () => {
      times.stall = Math.max(times.stall, performance.now() - times.last);
      times.last = performance.now();
      if (!times.done) requestAnimationFrame(tick);
    };
    tick();
  }`);
  await page.getByRole('treeitem', { name, exact: true }).click();
  // Playwright's polling would compete with the page for the processor.
  await page.waitForTimeout(1000);
  const marks = await editor
    .webview()
    .locator('.stage')
    .evaluate(async () => {
      while (performance.getEntriesByName('painted').length === 0) await new Promise((done) => setTimeout(done, 100));
      const [preview, painted] = ['preview', 'painted'].map((mark) => performance.getEntriesByName(mark)[0]?.startTime);
      const started = performance.getEntriesByName('started')[0].startTime;
      return [started, preview ?? painted, painted].map((time) => performance.timeOrigin + time);
    });
  const { clicked, stall } = await page.evaluate('Object.assign(window.times, { done: true })');
  await editor.command('View: Close All Editors');
  await page.waitForTimeout(500);
  return [...marks.map((time) => time - clicked), stall];
}

async function viewer(folder) {
  const editor = await launchEditor({ folders: [folder] });
  try {
    await open(editor, 'tiny.ppm');
    for (const [name, title, runs] of [
      ['tiny.ppm', 'a 16 × 16 P6', 7],
      ['4k.ppm', 'a 4K P6', 7],
      ['8k.ppm', 'an 8K 16-bit P6', 3],
    ] as const) {
      const samples = [];
      for (let run = 0; run < runs; run++) samples.push(await open(editor, name));
      const rows = ["VS Code starts the page's script", 'painted', 'painted at full resolution', 'longest stall'];
      record(`Open ${title}`, Object.fromEntries(rows.map((row, index) => [row, samples.map((each) => each[index])])));
    }
    await editor.openFile('4k.ppm');
    const band = await nextBand(editor.webview(), () => fs.writeFileSync(path.join(folder, '4k.ppm'), p6(3840, 2160)));
    console.log(`\nSamples reach the page as ${band.type}, ${band.bytes} bytes at a time.`);
  } finally {
    await editor.close();
  }
}

export default async function () {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-bench-'));
  try {
    fs.writeFileSync(path.join(folder, 'tiny.ppm'), p6(16, 16));
    fs.writeFileSync(path.join(folder, '4k.ppm'), p6(3840, 2160));
    fs.writeFileSync(path.join(folder, 'other.ppm'), p6(3840, 2160, 255, 2));
    fs.writeFileSync(path.join(folder, '8k.ppm'), p6(7680, 4320, 65535));
    await viewer(folder);
    await decoders();
    await commandLine(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
