import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { apiIndexOf } from '../../../server/toolchain/api';
import { apiHeaders, readApi } from '../../../server/toolchain/api/headers';
import { discoverToolchain } from '../../../server/toolchain/discover';
import { tempFolder } from '../../support/files';
import { madeUpToolchain } from '../../support/manifest';

it('reads signatures, summaries, deprecation and places', () => {
  const { toolkit } = madeUpToolchain();
  const index = apiIndexOf(toolkit);
  expect(index.get('cudaMalloc')).toMatchObject({
    signature: 'cudaError_t cudaMalloc(void **devPtr, size_t size)',
    summary: 'Takes some memory',
    location: { file: path.join(toolkit.root, 'include/cuda_runtime_api.h'), line: 4, column: 39 },
  });
  expect(index.get('cudaFree').summary).toBeUndefined();
  expect(index.get('cudaMemcpyToArray')).toMatchObject({
    deprecated: true,
    signature: expect.stringContaining('kind = 0)'),
  });
  expect(index.get('cuInit')).toEqual({ name: 'cuInit' });
});

it('reads a name on the line after its type, and names that only a macro gives', () => {
  const folder = tempFolder({
    'cuda.h': '#define cuOld cuOld_v2\r\nCUresult CUDAAPI\r\ncuOld(int a,\r\n  int b);\r\n',
  });
  expect(readApi(apiHeaders([folder]))).toMatchObject([
    { name: 'cuOld', signature: 'CUresult cuOld(int a, int b)' },
    { name: 'cuOld_v2' },
  ]);
});

it('uses its cache until a header changes', () => {
  const { toolkit } = madeUpToolchain();
  apiIndexOf(toolkit);
  const [cache] = fs
    .readdirSync(path.join(toolkit.root, 'cuda-workbench'))
    .map((name) => path.join(toolkit.root, 'cuda-workbench', name));
  fs.writeFileSync(cache, fs.readFileSync(cache, 'utf8').replace('Takes some', 'Cached'));
  expect(apiIndexOf({ ...toolkit, identity: 'second' }).get('cudaMalloc').summary).toBe('Cached memory');
  fs.appendFileSync(path.join(toolkit.root, 'include/cuda_runtime_api.h'), '\n');
  expect(apiIndexOf({ ...toolkit, identity: 'third' }).get('cudaMalloc').summary).toBe('Takes some memory');
});

it("finds every function for which the installed toolkit's driver has a typedef", async () => {
  const { includeFolders } = (await discoverToolchain()).toolkit;
  const typedefs = fs.readFileSync(path.join(includeFolders[0], 'cudaTypedefs.h'), 'utf8');
  const names = new Set(readApi(apiHeaders(includeFolders)).map(({ name }) => name));
  const expected = [...typedefs.matchAll(/\*PFN_(cu[A-Za-z0-9]+)_v\d{4,}/g)].map(([, name]) => name);
  expect(expected.length).toBeGreaterThan(300);
  expect(expected.filter((name) => !names.has(name))).toEqual([]);
});
