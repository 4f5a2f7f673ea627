import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { repository } from '../../scripts/run';
import { searchProjects } from '../../server/project/find';
import { launchEditor } from '../support/editor-launch';
import { record, time } from './measure';

const runs = 3;

/** Copies of the examples, twenty-five to a folder. */
function generate(root: string, count: number) {
  const examples = searchProjects(path.join(repository, 'examples'));
  for (let index = 0; index < count; index++) {
    const { folder, name, file, sources } = examples[index % examples.length];
    const copy = path.join(root, `group${Math.floor(index / 25)}`, `${name}${index}`);
    fs.mkdirSync(copy, { recursive: true });
    for (const source of sources) fs.copyFileSync(path.join(folder, source), path.join(copy, source));
    const text = fs.readFileSync(file, 'utf8').replace('</name>', `${index}$&`);
    fs.writeFileSync(path.join(copy, path.basename(file)), text.replace(/<compilations>.*<\/compilations>/s, ''));
  }
  return root;
}

const rowSelector = '.sidebar .customview-tree .monaco-list-row';

/** Timed inside the page, from a click until the view has a row that it did not have before. */
const untilNewRow = (target) =>
  target.evaluate(async (element, selector) => {
    const before = new Set([...document.querySelectorAll(selector)].map((row) => row.ariaLabel));
    const start = performance.now();
    element.click();
    while ([...document.querySelectorAll(selector)].every((row) => before.has(row.ariaLabel))) {
      if (performance.now() - start > 20_000) throw new Error('No new row appeared.');
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  }, rowSelector);

/** From when a new window has listed its extensions: starting their host and this one, finding the projects and drawing them. */
async function untilFirstRow(page) {
  const shown = await page.waitForFunction(
    (selector) => document.querySelector(selector) && performance.now(),
    rowSelector,
  );
  return shown.evaluate((now) => now - performance.getEntriesByName('code/didLoadExtensions')[0].startTime);
}

async function measure(folder: string) {
  const before = process.cpuUsage();
  const title = `${searchProjects(folder).length} projects`;
  const { user, system } = process.cpuUsage(before);
  const editor = await launchEditor({ folders: [folder] });
  const { page } = editor;
  const samples = { 'Find the projects (processor time)': [(user + system) / 1000] };
  const note = (name, milliseconds) => (samples[name] ??= []).push(milliseconds);
  const rows = page.locator(rowSelector);
  const reload = () => Promise.all([page.waitForEvent('load'), editor.command('Developer: Reload Window')]);
  try {
    for (let run = 0; run < runs; run++) {
      // A new window has a new extension host, with nothing cached.
      await editor.command('View: Show Explorer');
      await reload();
      await page.locator('.statusbar-item', { hasText: /CUDA \d/ }).waitFor();
      note('Open the view', await untilNewRow(page.locator('.activitybar .action-label[aria-label="CUDA"]')));
      note('Expand a group', await untilNewRow(rows.and(page.locator('[aria-expanded=false]')).first()));
      await editor.command('CUDA: Find Sample');
      await page.locator('.quick-input-title', { hasText: 'Find Sample' }).waitFor();
      const search = async () => {
        await page.locator('.quick-input-box input').fill('cudaGetErrorString');
        await page.locator('.quick-input-list .monaco-list-row', { hasText: 'calls' }).first().waitFor();
      };
      note('Search, while sources are read', await time(search));
      await page.keyboard.press('Escape');
      await reload();
      note('Start with the view open', await untilFirstRow(page));
    }
  } finally {
    await editor.close();
  }
  record(title, samples);
}

export default async function ({ folder }) {
  if (folder) return measure(folder);
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-'));
  try {
    for (const count of [174, 2000]) await measure(generate(path.join(root, `${count}`), count));
  } finally {
    fs.rmSync(root, { recursive: true });
  }
}
