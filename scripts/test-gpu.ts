/** Runs test/gpu. The suites are bundled first, so a GPU machine needs only Node: with --bundle, that is all this does. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { buildSync } from 'esbuild';
import { globSync } from 'tinyglobby';

fs.rmSync('out/gpu', { recursive: true, force: true });
buildSync({
  entryPoints: globSync('test/gpu/*.test.ts'),
  bundle: true,
  platform: 'node',
  outdir: 'out/gpu',
  outExtension: { '.js': '.cjs' },
  logLevel: 'warning',
});
if (!process.argv.includes('--bundle')) {
  process.exitCode =
    spawnSync(process.execPath, ['--test', ...globSync('out/gpu/*.cjs')], { stdio: 'inherit' }).status ?? 1;
}
