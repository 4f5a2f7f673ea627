import fs from 'node:fs';
import { withLock, type LockOptions } from '../build/folder';
import type { Configuration } from '../build/types';
import { isFolder, isInside } from '../files';
import { execute } from '../process/execute';
import { onPath } from '../toolchain/locations';
import { buildTreeOf, configuredTargets } from './reply';

/** Removes a build tree, with all its targets. Gives whether there was one. */
export async function cleanTree(root: string, configuration: Configuration, options: LockOptions): Promise<boolean> {
  const tree = buildTreeOf(root, configuration);
  if (!isFolder(tree)) return false;
  await withLock(tree, options, async (signal) => {
    const products = configuredTargets(root, configuration)?.flatMap(({ artifacts }) => artifacts) ?? [];
    const cmake = products.some((file) => !isInside(tree, file)) && onPath('cmake');
    // Only the build tool knows what it wrote among the sources.
    if (cmake) await execute({ command: cmake, args: ['--build', tree, '--target', 'clean'], cwd: root }, { signal });
    fs.rmSync(tree, { recursive: true, force: true });
  });
  return true;
}
