/**
 * What the debugger must do with test/fixtures/debug/device.cu. The GPU suite runs each scenario for real and records
 * cuda-gdb's answers; the protocol suite runs it again on those answers.
 */
import assert from 'node:assert/strict';
import path from 'node:path';
import { conditionFor } from '../../server/debugging/coordinates';
import { fixtures, lineOf } from './dap';

const line = (name) => lineOf(path.join(fixtures, 'device.cu'), name);
const range = (length) => Array.from({ length }, (_, at) => at);
const valuesOf = (variables) => Object.values<{ value: string }>(variables).map(({ value }) => value);
const integers = ({ bytes }) => [...new Int32Array(bytes.buffer)];
/** What the kernel `fill` stores at an index. */
export const stored = (i) => (3 * i + 1) * (i % 4 === 1 ? 2 : 1);

export async function focusOn(session, block, thread) {
  const { kernels } = await session.send('cuda/kernels');
  return session.go('cuda/focus', { kernel: kernels[0].id, block: [block, 0, 0], thread: [thread, 0, 0] });
}

async function run(session, configuration, ...breakpoints) {
  await session.open(configuration);
  const placed = await session.breakAt(path.join(configuration.cwd, 'device.cu'), ...breakpoints);
  assert.deepEqual(
    placed.map((one) => [one.verified, one.line]),
    breakpoints.map((one) => [true, line(one.name ?? one)]),
  );
  return session.go('configurationDone');
}

async function checkFault(session) {
  const { reason, frame, threadId } = session.at;
  assert.deepEqual([reason, frame.name, frame.line], ['exception', 'fault', line('fault')]);
  const { description } = await session.send('exceptionInfo', { threadId });
  assert.equal(description, 'Warp Illegal Address: block (3,0,0) thread (37,0,0) accessed 0x8.');
  const { i, target } = await session.locals();
  assert.deepEqual([i.value, target.value], ['229', '0x8']);
}

export const scenarios = {
  async threads(session, base) {
    const first = await run(session, { ...base, args: ['small'] }, 'filled');
    assert.deepEqual([first.reason, first.frame.name, first.frame.line], ['breakpoint', 'fill', line('filled')]);
    const [kernel] = (await session.send('cuda/kernels')).kernels;
    assert.deepEqual([kernel.name, kernel.gridDim, kernel.blockDim], ['fill', [4, 1, 1], [256, 1, 1]]);
    const { blocks } = await session.send('cuda/blocks', { kernel: kernel.id });
    assert.deepEqual(
      blocks.map(({ index }) => index[0]),
      range(4),
    );
    const warpsOf = async (x) => (await session.send('cuda/warps', { kernel: kernel.id, block: [x, 0, 0] })).warps;
    assert.deepEqual(
      (await warpsOf(0)).map(({ index, lanes }) => [index, lanes.length]),
      range(8).map((at) => [at, 32]),
    );
    assert.equal((await session.locals()).i.value, '0');
    await session.send('threads');

    await assert.rejects(focusOn(session, 4, 0), /blockIdx.x must be below 4 in fill/);
    await focusOn(session, 2, 37);
    assert.equal((await session.send('threads')).threads[0].name, 'GPU block (2,0,0) thread (37,0,0)');
    const locals = await session.locals();
    assert.deepEqual([locals.i.value, locals.value.value], ['549', '1648']);
    assert.deepEqual(valuesOf(await session.children(locals.pair)), ['549', '274.5']);
    assert.deepEqual(valuesOf(await session.children(locals.near)), ['548', '549', '550']);
    assert.deepEqual(valuesOf(await session.children(locals.tile, { start: 200, count: 2 })), ['2137', '2140']);
    assert.match((await session.children(await session.scope('GPU Thread'))).threadIdx.value, /x = 37/);
    assert.deepEqual(
      integers(await session.read('tile', 1024)),
      range(256).map((at) => 3 * (512 + at) + 1),
    );
    assert.deepEqual(integers(await session.read('near', 12)), [548, 549, 550]);

    // The host's stack and variables can be read in between, and the focus stays.
    const { stackFrames } = await session.send('stackTrace', { threadId: 1 });
    assert.equal((await session.locals(stackFrames.find(({ name }) => name === 'main'))).count.value, '1048576');
    assert.equal(await session.value('i'), '549');

    await warpsOf(2);
    const { lanes } = await session.send('cuda/evaluateWarp', { expressions: ['i', 'tile[threadIdx.x]'] });
    assert.deepEqual(
      lanes.map(({ values }) => valuesOf(values)),
      range(32).map((at) => [`${544 + at}`, `${3 * (544 + at) + 1}`]),
    );
    assert.equal(await session.value('i'), '549');

    const { pc } = await session.children(await session.scope('Registers'));
    const memoryReference = session.at.frame.instructionPointerReference;
    assert.equal(BigInt(pc.value), BigInt(memoryReference));
    const { instructions } = await session.send('disassemble', {
      memoryReference,
      instructionOffset: -2,
      instructionCount: 6,
    });
    assert.deepEqual(
      [BigInt(instructions[2].address), instructions[2].line],
      [BigInt(memoryReference), line('filled')],
    );
    for (const { instruction } of instructions) assert.match(instruction, /^(@!?\w+ )?[A-Z][A-Z0-9]+\b/);

    await session.breakAt(path.join(base.cwd, 'device.cu'));
    await session.go('next');
    assert.equal((await session.go('next')).frame.line, line('odd'));
    const warp = (await warpsOf(2))[1];
    assert.deepEqual(
      warp.lanes.map(({ divergent }) => divergent),
      range(32).map((lane) => lane % 4 !== 1),
    );
    await session.send('cuda/blocks', { kernel: kernel.id });
    await session.send('threads');
    await session.locals();
    const across = await session.send('cuda/evaluateWarp', { expressions: ['i', 'tile[threadIdx.x]'] });
    assert.deepEqual(
      across.lanes.map(({ values }) => values[0].value),
      range(32).map((at) => `${544 + at}`),
    );

    const inner = await session.go('stepIn');
    assert.deepEqual(
      inner.frames.map(({ name }) => name),
      ['twice', 'fill'],
    );
    assert.equal((await session.locals(inner.frames[1])).i.value, '549');
    assert.equal((await session.go('stepOut')).frame.name, 'fill');
  },

  async memory(session, base) {
    const condition = conditionFor({ block: [2, 0, 0], thread: [70, 0, 0] });
    const stop = await run(session, { ...base, args: ['small'] }, { name: 'store', condition }, 'done');
    assert.deepEqual([stop.frame.line, await session.value('i')], [line('store'), '582']);
    const { variablesReference } = await session.scope('Locals');
    await session.send('setVariable', { variablesReference, name: 'value', value: '-5' });
    const inKernel = await session.read('out', 16);
    assert.deepEqual([inKernel.space, inKernel.type], ['global', 'int32']);

    assert.equal((await session.go('continue')).frame.line, line('done'));
    const buffer = await session.read('data', 4096);
    assert.equal(buffer.space, 'global');
    assert.deepEqual(
      integers(buffer),
      range(1024).map((i) => (i === 582 ? -5 : stored(i))),
    );
    const host = await session.read('host', 16);
    assert.deepEqual([host.space, integers(host)], ['host', [10, 20, 30, 40]]);

    const expressions = {
      '*data': '1',
      'data[5] + data[data[0]]': '40',
      '*(data + 2)': '7',
      'pairs[1].index': '7',
      'pairs->index': '1',
      'host[1] * *data': '20',
    };
    for (const [expression, value] of Object.entries(expressions))
      assert.equal(await session.value(expression), value, expression);
    assert.deepEqual(valuesOf(await session.children(await session.evaluate('*data@3'))), ['1', '8', '7']);
    const structures = await session.children(await session.evaluate('*pairs@2'));
    assert.equal((await session.children(structures['[1]'])).index.value, '7');
    const { data, pairs } = await session.locals();
    assert.match(data.value, /^0x\w+ \(device\)$/);
    assert.deepEqual(valuesOf(await session.children(data)), ['1']);
    assert.equal((await session.children((await session.children(pairs))['*pairs'])).index.value, '1');
    await session.evaluate('data[3] = 99', 'repl');
    assert.deepEqual(integers(await session.read('data', 8, 8)), [7, 99]);
  },

  async breakpoints(session, base) {
    const logged = { name: 'store', condition: 'i == 70', logMessage: 'i={i} value={value}' };
    await session.open({ ...base, args: ['small'], breakOnLaunch: true });
    await session.breakAt(path.join(base.cwd, 'device.cu'), logged);
    await session.send('setFunctionBreakpoints', {
      breakpoints: [{ name: 'twice', condition: 'threadIdx.x == 9 && blockIdx.x == 0' }],
    });
    const entry = await session.go('configurationDone');
    assert.deepEqual([entry.reason, entry.frame.line], ['entry', line('first')]);
    const call = await session.go('continue');
    assert.deepEqual([call.reason, await session.value('x')], ['function breakpoint', '28']);
    await session.evaluate('`cuda block (0,0,0) thread (13,0,0)', 'repl');
    await session.stop();
    assert.equal(await session.value('x'), '40');
    await session.send('continue');
    assert.deepEqual(await session.event('exited'), { exitCode: 0 });
    assert.match(session.output.console, /^\[block \(0,0,0\) thread \(70,0,0\)\] i=70 value=211$/m);
  },

  async fault(session, base) {
    await run(session, { ...base, args: ['fault'] });
    await checkFault(session);
  },

  async api(session, base) {
    const { reason, text, frame } = await run(session, { ...base, args: ['api'], onAPIError: 'stop' });
    assert.deepEqual([reason, frame.line], ['exception', line('api')]);
    assert.match(text, /cudaSetDevice returned cudaErrorInvalidDevice/);
  },

  async core(session, base) {
    await session.open({ ...base, coreDumpPath: 'gpu.core' });
    await session.go('configurationDone');
    await checkFault(session);
    assert.deepEqual(
      (await session.send('threads')).threads.map(({ name }) => name),
      ['GPU block (3,0,0) thread (37,0,0)'],
    );
    await assert.rejects(session.send('continue'), /A core dump cannot be run/);
  },
};
