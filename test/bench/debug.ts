/** The debugger's start, and its reading of a large buffer, beside cdt-gdb-adapter as it comes. Both drive cuda-gdb. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { fixtures, lineOf, startAdapter } from '../support/dap';
import { tool, toolsEnv } from '../support/tools';
import { command, compare } from './measure';

export default async function () {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-'));
  const [source, program, stock] = [
    path.join(fixtures, 'host.cu'),
    path.join(folder, 'host'),
    path.join(folder, 'stock.js'),
  ];
  const gdb = tool('cuda-gdb');
  execFileSync(tool('nvcc'), ['-g', '-G', source, '-o', program]);
  const entry = require.resolve('cdt-gdb-adapter/dist/debugAdapter');
  buildSync({
    entryPoints: [entry],
    outfile: stock,
    bundle: true,
    minify: true,
    platform: 'node',
    external: ['*.node'],
  });

  const sessions = [];
  const stopIn = (adapter, configuration) => async () => {
    const session = startAdapter({ args: [adapter], env: toolsEnv });
    sessions.push(session);
    await session.open({ program, ...configuration });
    await session.breakAt(source, 'stripe');
    await session.go('configurationDone');
    const [locals] = (await session.send('scopes', { frameId: session.at.frame.id })).scopes;
    assert.equal((await session.children(locals)).total.value, '10');
    return session;
  };
  const closeAll = () =>
    Promise.all(
      sessions.splice(0).map(async ({ send, child, exited }) => {
        await send('disconnect');
        child.kill();
        await exited;
      }),
    );
  const adapters = {
    'cuda-workbench': stopIn('dist/debug.js', { debuggerPath: gdb }),
    'cdt-gdb-adapter': stopIn(stock, { gdb }),
  };
  try {
    const alone = ['-batch', '-ex', `break ${lineOf(source, 'stripe')}`, '-ex', 'run', '-ex', 'info args', program];
    await compare(
      'From starting the adapter to the variables at a breakpoint',
      { ...adapters, 'cuda-gdb alone': command(gdb, alone) },
      { before: closeAll },
    );
    const readers = {};
    for (const [name, start] of Object.entries(adapters)) {
      const session = await start();
      const memoryReference = `0x${BigInt(await session.value('(long)&large')).toString(16)}`;
      readers[name] = async () => {
        const { data } = await session.send('readMemory', { memoryReference, count: 4_000_000 });
        assert.equal(Buffer.from(data, 'base64').readInt32LE(3_999_996), 7);
      };
    }
    await compare('Read a buffer of 4 MB', readers, { runs: 5 });
  } finally {
    await closeAll();
    fs.rmSync(folder, { recursive: true });
  }
}
