import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { multiprocessors } from '../../../schemas/multiprocessors';
import { blockLimits, multiprocessorOf, occupancyOf } from '../../../server/analysis/occupancy';
import { discoverToolchain } from '../../../server/toolchain/discover';
import { tempFolder } from '../../support/files';

const oracle = `#include <cuda_occupancy.h>
#include <cstdio>
int main() {
  int number, warps, perBlock, shared, optIn, reserved, threads, registers, bytes, barriers;
  while (scanf("%d %d %d %d %d %d %d %d %d %d", &number, &warps, &perBlock, &shared, &optIn, &reserved, &threads, &registers, &bytes, &barriers) == 10) {
    cudaOccDeviceProp device;
    device.computeMajor = number / 10, device.computeMinor = number % 10, device.numSms = 1, device.warpSize = 32;
    device.maxThreadsPerBlock = 1024, device.maxThreadsPerMultiprocessor = 32 * warps;
    device.regsPerBlock = perBlock, device.regsPerMultiprocessor = 65536;
    device.sharedMemPerBlock = 49152, device.sharedMemPerMultiprocessor = shared;
    device.sharedMemPerBlockOptin = optIn, device.reservedSharedMemPerBlock = reserved;
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = 1024, kernel.numRegs = registers, kernel.numBlockBarriers = barriers;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN, kernel.maxDynamicSharedSizeBytes = bytes;
    cudaOccDeviceState state;
    cudaOccResult r;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&r, &device, &kernel, &state, threads, bytes)) puts("refused");
    else printf("%d %d %d %d %d %d\\n", r.activeBlocksPerMultiprocessor, r.blockLimitRegs, r.blockLimitSharedMem, r.blockLimitBarriers, r.blockLimitWarps, r.blockLimitBlocks);
  }
}`;

const grid = [1, 32, 33, 64, 96, 128, 160, 192, 256, 288, 384, 512, 640, 768, 1000, 1024, 1025].flatMap((threads) =>
  [0, 8, 24, 32, 33, 40, 41, 64, 65, 72, 96, 128, 129, 168, 255].flatMap((registers) =>
    [0, 1, 2049, 7168, 7169, 16384, 33000, 49152, 49153, 65536, 101376, 101377, 166912, 232448, 232449].flatMap(
      (sharedBytes) => [0, 1, 3, 16].map((barriers) => ({ threads, registers, sharedBytes, barriers })),
    ),
  ),
);

test('equals cuda_occupancy.h, in all and for each resource, on every architecture', async () => {
  const { toolkit, hostCompiler } = await discoverToolchain({});
  expect(Object.keys(multiprocessors)).toEqual(expect.arrayContaining(toolkit.architectures));
  const folder = tempFolder({ 'oracle.cpp': oracle });
  execFileSync(hostCompiler.path, [...toolkit.includeFolders.map((f) => `-I${f}`), 'oracle.cpp'], { cwd: folder });
  const older = Object.keys(multiprocessors).filter((name) => Number(name.slice(3)) < 75);
  for (const name of new Set([...older, ...toolkit.architectures])) {
    const sm = multiprocessors[name];
    const device = [name.slice(3), sm.warps, sm.registersPerBlock, sm.shared, sm.sharedPerBlock, sm.sharedReserved];
    const input = grid.map((demand) => [...device, ...Object.values(demand)].join(' ')).join('\n');
    const answers = String(execFileSync(path.join(folder, 'a.out'), { input })).split('\n');
    const differing = grid.filter((demand, index) => {
      const ours = [occupancyOf(sm, demand).blocks, ...Object.values(blockLimits(sm, demand))];
      return ours.map((limit) => Math.min(limit, 2 ** 31 - 1)).join(' ') !== answers[index];
    });
    expect(differing.slice(0, 3), name).toEqual([]);
  }
});

test('ptxas agrees with the table on the warps and blocks of a multiprocessor', async () => {
  const { toolkit } = await discoverToolchain({});
  const entry = (name, threads, blocks) => `.entry ${name}() .maxntid ${threads} .minnctapersm ${blocks} { ret; }`;
  const empty = tempFolder({ 'a.cu': '' });
  execFileSync(toolkit.nvcc, ['-ptx', 'a.cu'], { cwd: empty });
  const [version] = /\.version \S+/.exec(fs.readFileSync(path.join(empty, 'a.ptx'), 'utf8'));
  for (const name of toolkit.architectures) {
    const { warps, blocks } = multiprocessors[name];
    const entries = [
      entry('allWarps', 256, warps / 8),
      entry('overWarps', 256, warps / 8 + 1),
      entry('allBlocks', 32, blocks),
      entry('overBlocks', 32, blocks + 1),
    ];
    const cwd = tempFolder({ 'a.ptx': [version, `.target ${name}`, '.address_size 64', ...entries].join('\n') });
    const { stderr } = spawnSync(path.join(toolkit.root, 'bin/ptxas'), [`-arch=${name}`, 'a.ptx'], { cwd });
    expect(
      String(stderr)
        .match(/(all|over)(Warps|Blocks)/g)
        .sort(),
      name,
    ).toEqual(['overBlocks', 'overWarps']);
  }
});

test('names what limits occupancy, and nothing at 100%', () => {
  const at = (demand) =>
    occupancyOf(multiprocessorOf('sm_90a'), { threads: 256, registers: 32, sharedBytes: 0, barriers: 1, ...demand });
  expect(at({})).toMatchObject({ percent: 100, limitedBy: [] });
  expect(at({ registers: 64 })).toMatchObject({ percent: 50, limitedBy: ['registers'] });
  expect(at({ sharedBytes: 100_000 })).toMatchObject({ percent: 25, limitedBy: ['shared memory'] });
  expect(at({ threads: 1024, registers: 65 })).toMatchObject({ blocks: 0, limitedBy: ['registers'] });
});
