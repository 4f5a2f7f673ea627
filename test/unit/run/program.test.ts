import { expect, test } from 'vitest';
import { explainRunFailure } from '../../../server/run/program';
import { madeUpToolchain } from '../../support/projects';

const explain = (cudaVersion, architecture, real, ptx = []) =>
  explainRunFailure({
    toolchain: madeUpToolchain({
      version: '12.9.86',
      driver: cudaVersion && { version: '1', cudaVersion },
      gpus: architecture ? [{ name: 'GPU', architecture }] : [],
    }),
    targets: { real, ptx },
  });

test.each([
  [/No working NVIDIA driver/, undefined, undefined, ['sm_90']],
  [/shows no GPU/, '12.9', undefined, ['sm_90']],
  [/supports up to CUDA 11.8/, '11.8', 'sm_90', ['sm_90']],
  [/no kernel image/, '12.9', 'sm_90', ['sm_86']],
  [/no kernel image/, '12.9', 'sm_100', ['sm_90a'], ['sm_90a']],
  [/only PTX of CUDA 12.9/, '12.4', 'sm_90', ['sm_80'], ['sm_80']],
])('%s', (message, ...machine) => expect(explain(...machine)).toMatch(message));

test("a failure that is the program's own gets no explanation", () => {
  expect(explain('12.4', 'sm_86', ['sm_80'])).toBeUndefined();
  expect(explain('13.0', 'sm_120', ['sm_90'], ['sm_90'])).toBeUndefined();
});
