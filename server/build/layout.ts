import type { Project } from '../project/project';
import type { Platform } from '../toolchain/toolchain';
import type { Configuration } from './types';

export const buildFolderName = '.cuda-build';

export function workFolderOf({ name }: Project, configuration: Configuration): string {
  return `${buildFolderName}/${configuration}/${name}.dir`;
}

export function fileNameOf(name: string, type: Project['type'], { os }: Platform): string {
  if (os === 'windows') return `${name}.${type}`;
  return type === 'exe' ? name : `${name.startsWith('lib') ? '' : 'lib'}${name}.${type === 'lib' ? 'a' : 'so'}`;
}

export function productOf({ name, type }: Project, configuration: Configuration, target: Platform): string {
  return `${buildFolderName}/${configuration}/${fileNameOf(name, type, target)}`;
}
