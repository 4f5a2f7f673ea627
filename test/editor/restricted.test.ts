import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { eventually, useEditor } from '../support/editor';
import { manifestOf } from '../support/projects';

const trap = '#!/bin/sh\necho "$0" >> "$(dirname "$0")/ran"\nexit 1\n';
const settings = Object.fromEntries(
  ['toolkit', 'hostCompiler', 'compilerLauncher', 'runLauncher'].map((name) => [`cudaWorkbench.${name}`, './trap.sh']),
);
const editor = useEditor({
  restricted: true,
  files: {
    'trap.sh': trap,
    '.vscode/settings.json': JSON.stringify({ ...settings, 'cudaWorkbench.compileCommands': 'always' }),
    'NsightEclipse.xml': manifestOf(
      '<cflags><flag>-ccbin ./trap.sh</flag></cflags>\n<sm-arc>sm90</sm-arc>\n<postbuildevent><event>./trap.sh</event></postbuildevent>',
    ),
    'main.cu': '__global__ void k() {}\nint main() {}\n',
    'dot.pgm': 'P2 3 2 255 1 2 3 4 5 6',
  },
});
const hasRun = () => fs.existsSync(path.join(editor.root, 'ran'));

test('editing and images work before the workspace is trusted', async () => {
  await editor.openFile('NsightEclipse.xml');
  await eventually(editor.problems).toContainEqual(
    expect.objectContaining({ line: 4, message: expect.stringContaining('sm-arch') }),
  );
  await editor.openFile('dot.pgm');
  await eventually(() => editor.webview().locator('body').innerText()).toMatch(/3\s*×\s*2/);
});

test('no command runs anything of the workspace until then', async () => {
  await editor.openFile('main.cu', 1);
  const commands = [
    'Build Sample',
    'Run Sample',
    'Clean Sample',
    'Debug Sample',
    'Check Setup',
    'Select Toolkit',
    'Select Architecture',
    'Show PTX',
    'Check Memory and Races',
    'Profile Sample',
    'Export compile_commands.json',
  ];
  for (const title of commands) {
    await editor.command(`CUDA: ${title}`);
    await eventually(editor.notifications).toContainEqual(expect.stringContaining('Trust this workspace'));
    await editor.command('Notifications: Clear All Notifications');
    await eventually(editor.notifications).toEqual([]);
  }
  expect(hasRun()).toBe(false);
  expect(fs.readdirSync(editor.root).sort()).toEqual(['.vscode', 'NsightEclipse.xml', 'dot.pgm', 'main.cu', 'trap.sh']);
});

test("the workspace's settings apply once it is trusted", async () => {
  await editor.trustWorkspace();
  await eventually(hasRun).toBe(true);
});
