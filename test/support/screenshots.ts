/** `npx tsx test/support/screenshots.ts` takes the README's screenshot in a real VS Code. */
import fs from 'node:fs';
import path from 'node:path';
import { repository, runMain } from '../../scripts/run';
import { launchEditor } from './editor-launch';
import { withCopy } from '../bench/workspace';

runMain(async () => {
  await withCopy(undefined, async (copy) => {
    const settings = { 'cudaWorkbench.architecture': 'sm_90', 'window.title': 'examples' };
    const editor = await launchEditor({ folders: [copy], settings });
    try {
      const source = path.join(copy, 'image-filter/main.cu');
      await editor.command('View: Show CUDA');
      await editor.openFile(source, fs.readFileSync(source, 'utf8').split('__global__')[0].split('\n').length + 6);
      await editor.command('CUDA: Run Sample');
      await editor.webview().locator('canvas').first().waitFor();
      await editor.page
        .getByText(/\d+.registers/)
        .first()
        .waitFor();
      await editor.command('View: Toggle Panel Visibility');
      await editor.page.waitForTimeout(2000);
      fs.cpSync(await editor.screenshot('overview'), path.join(repository, 'docs/screenshots/overview.png'));
    } finally {
      await editor.close();
    }
  });
});
