// Runs before any package is installed, so it is plain JavaScript on Node's own modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const packagesIn = (lockFile) =>
  fs.existsSync(lockFile) ? JSON.parse(fs.readFileSync(lockFile, 'utf8')).packages : {};

// npm writes this file last, so an interrupted install does not pass for a finished one.
const installed = packagesIn('node_modules/.package-lock.json');
const upToDate = Object.entries(packagesIn('package-lock.json')).every(([folder, { version, optional }]) =>
  folder in installed ? installed[folder].version === version : folder === '' || optional,
);

if (!upToDate) {
  if (fs.lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error('node_modules does not match package-lock.json, and is a link to a folder that others may use.');
    console.error('Update that folder, or remove the link.');
    process.exit(1);
  }
  // The install scripts only compile native addons that are never loaded.
  const { status } = spawnSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit', shell: true });
  process.exit(status ?? 1);
}
