import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../support/cli';
import { startAdapter } from '../support/dap';
import { tempFolder } from '../support/files';
import { toolsEnv } from '../support/tools';

const program = 'int main() {\n  return 7;\n}\n';
const generated = (name) => ({
  name: `CUDA: Debug ${name}`,
  type: 'cuda-workbench',
  request: 'launch',
  project: `\${workspaceFolder}/${name}/${name}.cu`,
});

test('launch.json gains an entry for each program, and keeps what the user wrote', async () => {
  const own = [
    { name: 'Mine', type: 'node' },
    { ...generated('a'), args: ['1'] },
    { ...generated('edited'), args: [] },
  ];
  const text = `// note\r\n${JSON.stringify({ configurations: [...own, generated('gone')] })}`;
  const folder = tempFolder({ 'a/a.cu': program, 'b/b.cu': program, '.vscode/launch.json': text });
  expect((await cli(['export', 'launch', folder])).code).toBe(0);
  const merged = fs.readFileSync(path.join(folder, '.vscode/launch.json'), 'utf8');
  expect(merged).toMatch(/^\/\/ note\r\n/);
  expect(parse(merged).configurations).toEqual([...own, generated('b')]);
  expect((await cli(['export', 'launch', folder])).stdout).toContain('is up to date');
});

test('the adapter builds the project of such an entry', async () => {
  const session = startAdapter({ env: toolsEnv });
  onTestFinished(() => session.close());
  await session.open({ project: path.join(tempFolder({ 'a.cu': program }), 'a.cu'), stopAtEntry: true });
  expect((await session.go('configurationDone')).frame).toMatchObject({ name: 'main', line: 2 });
  await session.send('continue');
  expect(await session.event('exited')).toEqual({ exitCode: 7 });
});
