import path from 'node:path';
import { generateTasks } from '../../export/tasks';
import { rewriteFile } from '../../rewrite';
import { buildOptionsOf, toolchainOptionsOf } from '../build-options';
import type { Exporter } from './exporter';

export const exporter: Exporter = async ({ folder, values }) => {
  const file = path.join(folder, '.vscode', 'tasks.json');
  const changed = await rewriteFile(file, async (text) => {
    const form = values.plain ? 'nvcc' : 'cuda';
    const generated = await generateTasks({
      folder,
      text,
      form,
      toolchain: toolchainOptionsOf(values),
      options: buildOptionsOf(values),
    });
    for (const { name, reason } of generated.omitted) console.error(`${name} gets no tasks. ${reason}`);
    return generated.text;
  });
  return [{ file, changed }];
};
