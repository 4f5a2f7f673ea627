/** Builds, and writes the VSIX into out/ unless the one there already holds the same files. */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { runMain, runScript } from './run';
import { vsixPath } from './vsix';

async function fingerprint(): Promise<string> {
  const hash = createHash('sha256');
  const files = await listFiles({ packageManager: PackageManager.None });
  for (const file of [__filename, ...files.sort()]) hash.update(`${file}\0`).update(fs.readFileSync(file));
  return hash.digest('hex');
}

runMain(async () => {
  runScript('build');
  const stamp = `${vsixPath}.inputs`;
  const current = await fingerprint();
  if (fs.existsSync(vsixPath) && fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === current) return;
  fs.mkdirSync(path.dirname(vsixPath), { recursive: true });
  fs.rmSync(stamp, { force: true });
  await createVSIX({
    packagePath: vsixPath,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  fs.writeFileSync(stamp, current);
});
