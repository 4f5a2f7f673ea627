/** Activation and builds in a real VS Code. The build's times are those that its terminal shows. */
import { setTimeout as sleep } from 'node:timers/promises';
import { searchProjects } from '../../server/project/find';
import { launchEditor } from '../support/editor-launch';
import { record } from './measure';
import { editKernel, filesWithKernels, withCopy } from './workspace';

async function waitFor(read, pattern) {
  for (let tries = 0; tries < 3000; tries++, await sleep(200)) {
    const match = pattern.exec(await read());
    if (match) return Number(match[1]);
  }
  throw new Error(`${pattern} never appeared.`);
}

export default async function ({ folder }) {
  await withCopy(folder, async (copy) => {
    const project = searchProjects(copy).findLast(
      (candidate) => candidate.sources.length === 1 && filesWithKernels(candidate).length > 0,
    );
    const [file] = filesWithKernels(project);
    const editor = await launchEditor({ folders: [copy], settings: { 'cudaWorkbench.architecture': 'sm_90' } });
    try {
      const activation = [];
      for (let run = 0; run < 5; run++) {
        await editor.page.reload();
        await editor.page.locator('.statusbar-item', { hasText: /CUDA \d/ }).waitFor();
        await editor.command('Developer: Show Running Extensions');
        const row = editor.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'CUDA Workbench' });
        activation.push(await waitFor(() => row.innerText(), /Activation: (\d+)ms/));
        await editor.command('View: Close Editor');
      }
      record('Activation, as "Show Running Extensions" gives it', { 'load and activate': activation });

      const build = async (result) => {
        await editor.command('Terminal: Kill All Terminals');
        await editor.command('CUDA: Build Sample');
        return 1000 * (await waitFor(editor.terminalText, new RegExp(`${result} \\(([\\d.]+) s`)));
      };
      await editor.openFile(file);
      await build('built');
      const times = { 'nothing changed': [], 'kernel edit': [], 'kernel edit, plain nvcc': [] };
      for (let run = 0; run < 5; run++) times['nothing changed'].push(await build('up to date'));
      for (const name of ['kernel edit', 'kernel edit, plain nvcc']) {
        await editor.configure({ 'cudaWorkbench.fastCompile': name === 'kernel edit' });
        for (let run = 0; run < 5; run++) {
          editKernel(file);
          times[name].push(await build('built'));
        }
      }
      const { 'nothing changed': unchanged, ...edits } = times;
      record(`Build ${project.name} with nothing changed`, { 'CUDA: Build Sample': unchanged });
      record(`Build ${project.name} after an edit`, edits);
    } finally {
      await editor.close();
    }
  });
}
