import { libraries } from '../../../schemas/dependencies';
import { relativeTo } from '../blank';
import type { Flags, Project } from '../project';
import { isCudaSource } from '../sources';
import type { Unit } from './includes';
import type { Outline } from './outline';

const libraryOfHeader = new Map(
  Object.entries(libraries).flatMap(([name, { headers = [] }]) => headers.map((header) => [header, [name]])),
);
const nppParts = Object.keys(libraries).filter((name) => name.startsWith('npp') && libraries[name]?.headers);
// These headers include others.
libraryOfHeader.set('npp.h', nppParts).set('nppi.h', nppParts).set('npps.h', ['npps', 'nppc']);
for (const header of ['GL/glut.h', 'GL/freeglut.h']) libraryOfHeader.set(header, ['glut', 'GL', 'GLU']);
libraryOfHeader.set('GL/glew.h', ['GLEW', 'GL']).set('cuda_gl_interop.h', ['GL']);

const outlinesOf = (units: Unit[]): Outline[] => [...new Set(units.flatMap(({ outlines }) => [...outlines.values()]))];

/** Whether only nvcc can compile it. Code that asks which compiler reads it is written for both. */
function needsNvcc(unit: Unit): boolean {
  const shows = (pattern: RegExp): boolean => outlinesOf([unit]).some(({ code }) => pattern.test(code));
  return (
    unit.own.code.includes('<<<') ||
    (shows(/<<<|\b__global__\b[^;{}]*\{/) && !shows(/__CUDACC|__CUDA_ARCH__|__NVCC__|\bdefine\s+__global__/))
  );
}

const isCuda = (unit: Unit): boolean =>
  isCudaSource(unit.file) || /\b__global__\b/.test(unit.own.code) || needsNvcc(unit);

export function usesCuda(units: Unit[]): boolean {
  const isToolkit = (name: string): boolean =>
    /^(cuda|thrust\/)/.test(name) || libraries[libraryOfHeader.get(name)?.[0] ?? '']?.toolkit === true;
  return units.some(isCuda) || outlinesOf(units).some(({ includes }) => includes.some(({ name }) => isToolkit(name)));
}

/** Whether device code in one source uses what another defines. Only then is the slower, separate compilation chosen. */
function sharesDeviceCode(units: Unit[]): boolean {
  const isUsedBy = (unit: Unit, name: string, declaredAs: string): boolean => {
    const outlines = outlinesOf([unit]);
    if (!outlines.some(({ declared }) => declared.has(declaredAs))) return false;
    const mentions = outlines.flatMap(({ code }) => code.match(new RegExp(`\\b${name}\\b`, 'g')) ?? []);
    return mentions.length > 1 || name === 'operator';
  };
  const cuda = units.filter(isCuda);
  const wanted = new Set(outlinesOf(cuda).flatMap(({ declared }) => [...declared]));
  return cuda.some((giver) =>
    giver.own.definitions.some(
      ({ name, declaredAs, isDeviceCode }) =>
        isDeviceCode &&
        wanted.has(declaredAs) &&
        cuda.some((taker) => taker !== giver && isUsedBy(taker, name, declaredAs)),
    ),
  );
}

type Needs = Pick<Project, 'libraries' | 'dependencies' | 'includePaths' | 'separateCompilation' | 'flags'>;

/** What it takes to build these sources. */
export function needsOf(units: Unit[], folder: string): Needs {
  const outlines = outlinesOf(units);
  const shows = (pattern: RegExp): boolean => outlines.some(({ code }) => pattern.test(code));
  const headers = outlines.flatMap(({ includes }) =>
    includes.filter(({ optional }) => !optional).map(({ name }) => name),
  );
  const linked = new Set(headers.flatMap((header) => libraryOfHeader.get(header) ?? []));
  if (units.some(({ own }) => own.callsDriver)) linked.add('cuda');
  const dependencies = headers.includes('omp.h') || shows(/#\s*pragma\s+omp\b/) ? ['OpenMP'] : [];
  const hasCallbacks = shows(/\bcufftXtSetCallback\b/) && linked.delete('cufft');
  if (hasCallbacks) {
    linked.add('cufft_static').add('culibos');
    dependencies.push('callback');
  }
  const flags: Flags[] = units
    .filter((unit) => !isCudaSource(unit.file) && needsNvcc(unit))
    .map(({ file }) => ({ value: ['-x', 'cu'], source: relativeTo(folder, [file])[0] }));
  if (shows(/\]\s*(__host__\s+)?__device__\b/)) flags.push({ value: ['--extended-lambda'] });
  if (headers.some((header) => /^(concepts|span|ranges|numbers|bit|compare|format|barrier|latch)$/.test(header)))
    flags.push({ value: ['-std=c++20'] });
  return {
    libraries: [...linked].map((value) => ({ value })),
    dependencies: dependencies.map((value) => ({ value })),
    includePaths: relativeTo(
      folder,
      units.flatMap(({ includeFolders }) => [...includeFolders]),
    ).map((value) => ({ value })),
    separateCompilation:
      hasCallbacks || outlines.some(({ needsDeviceLink }) => needsDeviceLink) || sharesDeviceCode(units),
    flags,
  };
}
