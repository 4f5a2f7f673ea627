import path from 'node:path';
import { name, version } from '../package.json';
import { repository, runScript } from './run';

export const vsixPath = path.join(repository, 'out', `${name}-${version}.vsix`);

/** Brings the VSIX up to date and gives its path. */
export function packageExtension(): string {
  runScript('package');
  return vsixPath;
}
