import { describe, expect, it } from 'vitest';
import { entry, madeUpToolchain, manifest } from '../../support/manifest';

const main = { 'main.cu': 'int main() {}' };

/** Rows of a manifest's body, its findings, and the body after fix-all if that differs. */
const table = (rows, options = () => ({})) =>
  it.each(rows.map(([body, findings, fixed = body]) => [body, findings, fixed]))(
    '%s',
    async (body, findings, fixed) => {
      const subject = manifest(entry(body), options());
      expect(await subject.summary()).toEqual([findings].flat());
      expect(await subject.fixedAll()).toBe(entry(fixed));
    },
  );

describe('structure', () => {
  table([
    ['<name>x</name><type>EXE</type><sm-arch/><libraries> </libraries>', []],
    ['<nmae>x</nmae>', 'warning unknown-element: nmae', '<name>x</name>'],
    ['<constructor/>', 'warning unknown-element: constructor'],
    ['<keyword>x</keyword>', 'warning misplaced-element: keyword', '<keywords><keyword>x</keyword></keywords>'],
    [
      '<keywords/><keyword>x</keyword>',
      'warning misplaced-element: keyword',
      '<keywords><keyword>x</keyword></keywords>',
    ],
    [
      '<libraries/><library>m</library>',
      'warning misplaced-element: library',
      '<libraries><library>m</library></libraries>',
    ],
    ['<type>exe</type><type>exe</type>', 'warning duplicate-element: type', '<type>exe</type>'],
    ['<name>a</name><name>b</name>', 'warning duplicate-element: name'],
    ['<libraries>m</libraries>', 'warning stray-text: m'],
    [
      '<libraries><library OS="linux">m</library></libraries>',
      'warning unknown-attribute: OS',
      '<libraries><library os="linux">m</library></libraries>',
    ],
    [
      '<libraries><library os="linxu">m</library></libraries>',
      'warning invalid-value: linxu',
      '<libraries><library os="linux">m</library></libraries>',
    ],
    [
      '<devicecompilation>seperate</devicecompilation>',
      'warning invalid-value: seperate',
      '<devicecompilation>separate</devicecompilation>',
    ],
    ['<type>program</type>', 'error invalid-value: program'],
    ['<name>../x</name>', 'error invalid-value: ../x'],
    ['<qatests><qatest>"a</qatest></qatests>', 'error invalid-value: "a'],
    ['<sm-arch>sm90</sm-arch><sm-arch>sm_90</sm-arch>', 'info duplicate-entry: sm_90', '<sm-arch>sm90</sm-arch>'],
    ['<title>Gr\ufffd\ufffde</title>', 'warning wrong-encoding: \ufffd'],
    ['<nmae>x</name>', 'error not-well-formed: name'],
  ]);

  it('names the root that it expects', async () => {
    expect(await manifest('<Entry><x/></Entry>').messages()).toEqual([
      'The root element must be <entry>, not <Entry>.',
    ]);
  });
});

describe('paths', () => {
  const files = { ...main, 'src/Kernel.cu': '', 'data/a.pgm': '', 'inc/a.h': '', '../Common/x.cpp': '' };
  const primary = (text) => `<primary_file>${text}</primary_file>`;
  const include = (text, attributes = '') => `<includepaths><path${attributes}>${text}</path></includepaths>`;
  const extra = (text) => `<sources><extracompilation>${text}</extracompilation></sources>`;
  const object = (text) => `<compilations><static><src>${text}</src></static></compilations>`;
  const data = (...names) => `<files>${names.map((name) => `<file>${name}</file>`).join('')}</files>`;
  table(
    [
      [primary('src\\Kernel.cu') + data('data\\a.pgm', 'data') + include('../Common') + object('Kernel.o'), []],
      [primary('SRC\\kernel.cu'), 'warning missing-primary-file: SRC\\kernel.cu', primary('src\\Kernel.cu')],
      [primary('Kernel.cu'), 'warning missing-primary-file: Kernel.cu', primary('src/Kernel.cu')],
      [primary('main.cpp'), 'warning missing-primary-file: main.cpp', primary('main.cu')],
      [primary('src/Kernal.cu'), 'warning missing-primary-file: src/Kernal.cu', primary('src/Kernel.cu')],
      [primary('<![CDATA[other.cpp]]>'), 'warning missing-primary-file: other.cpp', primary('<![CDATA[main.cu]]>')],
      [data('a.pgm'), 'warning missing-file: a.pgm', data('data/a.pgm')],
      [data('data/b.pgm'), 'warning missing-file: data/b.pgm'],
      [data('x', 'y', 'z'), 'warning missing-file: x'],
      [include('../../common'), 'warning missing-include-path: ../../common', include('../Common')],
      [include('../../inc'), 'warning missing-include-path: ../../inc'],
      [include('inc/a.h'), 'warning missing-include-path: inc/a.h'],
      [include('gone', ' os="Windows"') + '<librarypaths><path>$(SDK)/lib</path></librarypaths>', []],
      ['<librarypaths><path>lib/$(TARGET_OS)</path></librarypaths>', 'info missing-library-path: lib/$(TARGET_OS)'],
      [extra('../common/x.cpp'), 'error missing-source: ../common/x.cpp', extra('../Common/x.cpp')],
      ['<sources><ignore>Kernel.cu</ignore><ignore>gone.c</ignore></sources>', 'info unused-ignore: gone.c'],
      [object('kernel.o'), 'error missing-object: kernel.o', object('Kernel.o')],
      ['<ptx>nothing</ptx>', 'error missing-object: nothing'],
    ],
    () => ({ files }),
  );

  it('offers each file of the same name, and picks none by itself', async () => {
    const subject = manifest(entry(data('k.bin')), { files: { ...main, 'a/k.bin': '', 'b/k.bin': '' } });
    expect((await subject.findings())[0].fixes.map(({ title }) => title)).toEqual([
      'Change to a/k.bin',
      'Change to b/k.bin',
      'Remove this entry',
    ]);
    expect(await subject.fixedAll()).toBe(entry(data('k.bin')));
  });

  it('says once that there are no sources', async () => {
    expect(await manifest(entry(object('a.o') + '<ptx>b</ptx>'), { files: {} }).summary()).toEqual([
      'error no-sources: entry',
    ]);
  });
});

describe('architectures', () => {
  const list = (...names) => names.map((name) => `<sm-arch>${name}</sm-arch>`).join('');
  const from = (text) => `<supported_sm_architectures><from>${text}</from></supported_sm_architectures>`;
  table([
    [list('sm75', 'sm90a', 'sm100f', 'sm120'), []],
    [list('sm50', 'sm60', 'sm80', 'sm70'), 'info unsupported-architecture: sm50', list('sm80')],
    [list('sm50', 'sm60') + from('8.6'), 'warning unsupported-architecture: sm50', list('sm86') + from('8.6')],
    [list('sm75', 'sm100') + from('9.0'), 'warning architecture-conflict: sm75', list('sm100') + from('9.0')],
    [list('sm99'), 'warning unknown-architecture: sm99'],
    [list('sm80a'), 'warning unknown-architecture: sm80a'],
    [list('hopper'), 'warning invalid-value: hopper'],
    ['<supported_sm_architectures><include>3.5</include></supported_sm_architectures>', 'warning no-architecture: 3.5'],
  ]);

  it('removes whole lines and keeps comments and line ends', async () => {
    const text = (...lines) => ['<entry>', ...lines, '</entry>'].join('\r\n');
    const subject = manifest(text(`\t${list('sm50')}`, '\t<!-- keep -->', `\t${list('sm60')}`, `\t${list('sm90')}`));
    expect(await subject.fixedAll()).toBe(text('\t<!-- keep -->', `\t${list('sm90')}`));
    expect(await subject.fixed('list all')).toContain(`\r\n\t${list('sm121')}\r\n</entry>`);
  });

  it("keeps an architecture that is newer than the toolkit, and accepts an old toolkit's", async () => {
    const subject = manifest(entry(list('sm50', 'sm120')), { toolchain: madeUpToolchain({ version: '12.4.0' }) });
    expect(await subject.summary()).toEqual(['info unsupported-architecture: sm120']);
    expect(await subject.fixedAll()).toBe(entry(list('sm50', 'sm120')));
  });

  it("says when this machine's GPU is ruled out", async () => {
    const toolchain = madeUpToolchain({ gpus: [{ name: 'T4', architecture: 'sm_75' }] });
    expect(await manifest(entry(from('8.0')), { toolchain }).messages()).toEqual([
      "The code needs sm_80 or later, so it cannot run on this machine's T4 (sm_75).",
    ]);
  });
});

describe('flags', () => {
  const flags = (...texts) => `<cflags>${texts.map((text) => `<flag>${text}</flag>`).join('')}</cflags>`;
  const mode = (text) => `<devicecompilation>${text}</devicecompilation>`;
  table([
    [flags('-G -DX=1', '-Xcompiler', '-fpermissive', '-dc') + mode('separate'), []],
    [flags('-G --use_fast_mth'), 'error rejected-flag: --use_fast_mth', flags('-G --use_fast_math')],
    [flags('-fopenmp'), 'error rejected-flag: -fopenmp', flags('-Xcompiler=-fopenmp')],
    [flags('--nonsense'), 'error rejected-flag: --nonsense'],
    [flags('-maxrregcount many'), 'error rejected-flag: -maxrregcount many'],
    [flags('-arch sm_50 -G'), 'warning rejected-flag: -arch sm_50', flags('-G')],
    [flags('-DX=`id`'), 'error unsafe-argument: -DX=`id`'],
    [flags('-dc') + mode('whole'), 'warning compilation-mode-conflict: whole', flags('-dc') + mode('separate')],
    [flags('-rdc=false') + mode('separate'), 'warning compilation-mode-conflict: separate'],
  ]);
});

describe('the API list', () => {
  const code = `#include "shared.h"
    __global__ void cudaProcess() {}
    int main() { cudaMalloc(); cuInit(0); make_cudaExtent(); cufftExecC2C(); /* cudaMemset(); */ puts("cudaMemcpy()"); }`;
  const files = { 'main.cu': code, '../Common/shared.h': 'inline void f() { cudaSetDevice(0); cudaGetDevice(0); }' };
  const element = (name) =>
    name.startsWith('<') ? name : /^cu[A-Z]/.test(name) ? `<driver>${name}</driver>` : `<toolkit>${name}</toolkit>`;
  const list = (...names) =>
    `<cuda_api_list>${names.map(element).join('')}</cuda_api_list><includepaths><path>../Common</path></includepaths>`;
  const right = list('cudaMalloc', 'cuInit');
  table(
    [
      [list('cudaMalloc', 'cuInit', 'cudaSetDevice', 'cufftExecC2C'), []],
      ['', []],
      [list(), 'info api-not-listed: cuda_api_list', right],
      [
        list('cudaMemset', 'cudaMemcpy'),
        ['info api-not-listed: cuda_api_list', 'info api-not-called: cudaMemset'],
        right,
      ],
      [list('cudaMallco', 'cuInit'), 'warning unknown-api: cudaMallco', right],
      [list('cudaMalloc', 'cuInit', 'cudaMallco'), 'warning unknown-api: cudaMallco', right],
      [list('cudaMalloc', 'cuInit', 'cudaFrobnicateAll'), 'warning unknown-api: cudaFrobnicateAll', right],
      [list('cudaMalloc', '<toolkit>cuInit</toolkit>'), 'warning wrong-api-group: cuInit', right],
      [list('cudaMalloc', 'cuInit', 'cudaProcess'), 'info own-function: cudaProcess', right],
      [list('cudaMalloc', 'cuInit', 'cudaExtent'), 'info not-a-function: cudaExtent', right],
      [list('cudaMalloc', 'cuInit', 'cudaBindTexture'), 'info removed-api: cudaBindTexture', right],
    ],
    () => ({ files }),
  );

  it('leaves a removed or deprecated function in the list while the sources call it', async () => {
    const text = entry(
      `<cuda_api_list>${['cudaThreadExit', 'cudaMemcpyToArray', 'cudaBrandNew'].map(element).join('')}</cuda_api_list>`,
    );
    const old = { 'main.cu': 'int main() { cudaThreadExit(); cudaMemcpyToArray(); cudaBrandNew(); }' };
    const subject = manifest(text, { files: old });
    expect(await subject.messages()).toEqual([
      'CUDA 13.0 removed cudaThreadExit: use cudaDeviceReset.',
      'cudaMemcpyToArray is deprecated in CUDA 13.0.',
    ]);
    expect(await subject.fixedAll()).toBe(text);
    expect(await manifest(text, { files: old, toolchain: madeUpToolchain({ version: '12.9.0' }) }).summary()).toEqual([
      'hint deprecated-api: cudaMemcpyToArray',
    ]);
  });

  it('removes nothing when there are no sources to compare with', async () => {
    const text = entry(
      `<cuda_api_list>${['cudaFree', 'cudaProcess', 'cufftDestroy'].map(element).join('')}</cuda_api_list>`,
    );
    expect(await manifest(text, { files: {} }).fixedAll()).toBe(text);
  });
});

describe('libraries', () => {
  const files = { 'main.cu': '#include <cublas_v2.h>\n// #include <cufft.h>\nint main() { cublasCreate(); }' };
  table(
    [
      ['<libraries/>', 'warning library-not-linked: libraries', '<libraries><library>cublas</library></libraries>'],
      ['<name/>', 'warning library-not-linked: entry', '<name/><libraries><library>cublas</library></libraries>'],
      ['<libraries><library>cublas_static</library></libraries>', []],
      ['<required_dependencies><dependency>CUBLAS</dependency></required_dependencies>', []],
      ['<cflags><flag>-lcublas</flag></cflags>', []],
    ],
    () => ({ files }),
  );
});

describe('with no toolkit', () => {
  table(
    [
      ['<sm-arch>sm50</sm-arch><sm-arch>sm130</sm-arch><cflags><flag>--from-the-future</flag></cflags>', []],
      ['<cuda_api_list><toolkit>cudaBrandNew</toolkit></cuda_api_list>', []],
      ['<sm-arch>sm20</sm-arch>', 'hint unsupported-architecture: sm20'],
      ['<sm-arch>sm99</sm-arch>', 'warning unknown-architecture: sm99'],
      [
        '<cuda_api_list><toolkit>cudaBrandNew</toolkit><toolkit>cudaMallco</toolkit></cuda_api_list>',
        'warning unknown-api: cudaMallco',
        '<cuda_api_list><toolkit>cudaBrandNew</toolkit></cuda_api_list>',
      ],
    ],
    () => ({ toolchain: null, files: { 'main.cu': 'int main() { cudaBrandNew(); }' } }),
  );
});
