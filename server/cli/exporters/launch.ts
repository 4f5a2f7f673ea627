import path from 'node:path';
import { generateLaunch } from '../../export/launch';
import { rewriteFile } from '../../rewrite';
import type { Exporter } from './exporter';

export const exporter: Exporter = async ({ folder }) => {
  const file = path.join(folder, '.vscode', 'launch.json');
  return [{ file, changed: await rewriteFile(file, (text) => generateLaunch(folder, text)) }];
};
