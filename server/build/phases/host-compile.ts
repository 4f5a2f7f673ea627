import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../digest';
import { readCache, replaceFile, stampOf } from '../../files';
import type { Execution } from '../../process/execute';
import { readDepfile } from '../state';
import { aroundData, readsPositions, splitFatbin, withoutPositions } from './host-input';
import { inputOf, valueAfter, type Listing } from './listing';

/** The assembly of the last host compile. Each object has at most one, so the cache is bounded. */
interface HostCache {
  key: string;
  /** What the generated source includes, with the digest of their stamps. */
  headers: string[];
  stamps: string;
  /** Before and after the device code. */
  assembly: [string, string];
}

const largestCached = 32 << 20;

export interface HostCompile {
  listing: Listing;
  /** Where the tools run. */
  folder: string;
  /** Holds the intermediate files, relative to `folder`. */
  keep: string;
  cacheFile: string;
  /** Stands for the toolchain and its environment. */
  identity: string;
  run: (words: string[]) => Promise<Execution>;
}

/** nvcc's last phase. If only device code changed since the last time, this just assembles. */
export async function compileHost({
  listing,
  folder,
  keep,
  cacheFile,
  identity,
  run,
}: HostCompile): Promise<Execution & { reused?: boolean }> {
  const { last, host, fatbinary } = listing;
  // Debug information holds line numbers and the size of the device code.
  if (last.words.some((word) => word.startsWith('-g'))) return run(last.words);

  // latin1 keeps every byte as it is.
  const read = (file: string): string => fs.readFileSync(path.resolve(folder, file), 'latin1');
  const embedded = fatbinary.words.find((word) => word.startsWith('--embedded-fatbin='))?.replace(/^.*?=/, '') ?? '';
  const { data, frame } = splitFatbin(read(embedded));
  const sources = [inputOf(last), `${keep}/${valueAfter(host[1], '--stub_file_name')}`].map((file) =>
    withoutPositions(read(file)),
  );
  if (sources.some(readsPositions)) return run(last.words);

  const key = digest([identity, last.words, frame], ...sources);
  const stampsOf = (headers: string[]): string => digest(headers.map(stampOf));
  const assemblyFile = `${keep}/host.s`;
  const flags = last.words.slice(0, -3);
  const assemble = (): Promise<Execution> => run([...flags, '-x', 'assembler', assemblyFile, ...last.words.slice(-2)]);

  const cached = readCache<HostCache>(cacheFile);
  if (
    cached?.key === key &&
    Array.isArray(cached.headers) &&
    cached.stamps === stampsOf(cached.headers) &&
    Array.isArray(cached.assembly)
  ) {
    fs.writeFileSync(path.join(folder, assemblyFile), cached.assembly.join(data), 'latin1');
    return { ...(await assemble()), reused: true };
  }

  const depfile = `${keep}/host.d`;
  const compiled = await run([
    ...flags.map((word) => (word === '-c' ? '-S' : word)),
    inputOf(last),
    '-o',
    assemblyFile,
    '-MD',
    '-MF',
    depfile,
  ]);
  if (compiled.code !== 0) return compiled;
  const assembling = assemble();
  try {
    const text = read(assemblyFile);
    // Warnings would be repeated later with stale line numbers.
    const assembly = compiled.output === '' && text.length < largestCached ? aroundData(text, data) : undefined;
    const headers = readDepfile(folder, depfile).filter((header) => !header.startsWith(path.join(folder, keep)));
    if (assembly)
      replaceFile(cacheFile, JSON.stringify({ key, headers, stamps: stampsOf(headers), assembly } satisfies HostCache));
  } finally {
    await assembling;
  }
  const { code, output } = await assembling;
  return { code, output: compiled.output + output };
}
