/** Sets up the tools and runs every check. Arguments go to vitest. */
import fs from 'node:fs';
import { readCache } from '../server/files';
import { run, runMain, runScript } from './run';
import { searchPath, setUpTools, toolNames } from './tools';

const report = 'out/test-results.json';

/** A browser can drop a key or a click, so editor files, and only they, get a second run in a new VS Code. */
function runTests(args: string[]): void {
  fs.rmSync(report, { force: true });
  try {
    run('vitest', ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${report}`, ...args]);
  } catch (error) {
    const files = readCache<{ testResults: { name: string; status: string }[] }>(report)?.testResults ?? [];
    const failed = files.filter(({ status }) => status === 'failed').map(({ name }) => name);
    if (failed.length === 0 || failed.length > 2 || !failed.every((name) => name.includes('/test/editor/')))
      throw error;
    console.warn(`Running again, since it may be flaky: ${failed.join(', ')}`);
    run('vitest', ['run', ...failed]);
  }
}

runMain(() => {
  setUpTools(toolNames);
  process.env.PATH = searchPath;
  runScript('contributions', '--check');
  for (const script of ['lint', 'typecheck', 'build']) run('npm', ['run', script]);
  runTests(process.argv.slice(2));
});
