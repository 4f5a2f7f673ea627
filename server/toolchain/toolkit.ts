import fs from 'node:fs';
import path from 'node:path';
import { architectures } from '../../schemas/architectures';
import { isFile, isFolder, stampOf } from '../files';
import { probe } from '../process/probe';
import { parseArchitecture, sortArchitectures, type Architecture } from './architecture';
import { installedCompilers, onPath } from './locations';
import type { Platform, Toolkit } from './toolchain';
import { compareVersions, releaseOf } from './version';

/** Asks an nvcc about itself. Undefined if it does not answer as one. `cross` is the platform to cross-compile for. */
export async function inspectToolkit(nvcc: string, cross?: Platform): Promise<Toolkit | undefined> {
  // Naming a host compiler keeps a stale NVCC_CCBIN, or the lack of gcc, from emptying the listing.
  const compiler = process.platform === 'win32' ? undefined : (onPath('g++') ?? onPath('clang++'));
  const [banner, codes, listing] = await Promise.all([
    probe(nvcc, ['--version']),
    probe(nvcc, ['--list-gpu-code']),
    probe(nvcc, ['--dryrun', ...(compiler ? ['-ccbin', compiler] : []), '-E', '-x', 'cu', 'probe.cu']),
  ]);
  const version = /release [\d.]+, V([\d.]+)/.exec(banner.text)?.[1];
  if (!version) return undefined;

  // The listing names the real folders behind a wrapper script. It is empty where there is no host compiler.
  const variable = (name: string): string =>
    new RegExp(`^#\\$ ${name}=(.*)`, 'm').exec(listing.text)?.[1]?.trim() ?? '';
  const listed = (name: string): string[] =>
    [...variable(name).matchAll(/"(?:-[IL]|\/LIBPATH:)?([^"-][^"]*)"|(?:^|\s)-[IL](\S+)/g)].map(
      (match) => match[1] ?? match[2] ?? '',
    );
  const bin = path.resolve(variable('_HERE_') || path.dirname(fs.realpathSync(nvcc)));
  const root = fs.realpathSync(path.dirname(bin));
  const within = (base: string, ...names: string[]): string[] => names.map((name) => path.join(base, name));

  const targetFolder =
    cross && [`${cross.arch}-linux`, 'sbsa-linux'].find((name) => isFolder(path.join(root, 'targets', name)));
  const own = targetFolder ? path.join(root, 'targets', targetFolder) : root;
  const math = path.resolve(root, '../../math_libs', releaseOf(version));
  const extraFolders = cross ? [] : existing(within(math, 'include', 'lib64'));
  const includeFolders = existing([
    ...(cross ? [] : [...listed('INCLUDES'), ...listed('SYSTEM_INCLUDES')]),
    ...within(own, 'include/cccl'),
    // Distribution packages put the headers among the system's; a conda environment's include folder is not the toolkit's.
    ...[path.join(own, 'include'), ...(root.startsWith('/usr/lib/') ? ['/usr/include'] : [])].filter((folder) =>
      isFile(path.join(folder, 'cuda_runtime.h')),
    ),
    ...extraFolders.filter((folder) => folder.endsWith('include')),
  ]);
  const fromNvcc = cross ? [] : listed('LIBRARIES');
  const libraryFolders = existing([
    ...(fromNvcc.length > 0 ? fromNvcc : within(own, 'lib64', 'lib', 'lib/x64', 'lib64/stubs', 'lib/stubs')),
    ...extraFolders.filter((folder) => !folder.endsWith('include')),
  ]);
  return {
    root,
    nvcc,
    wrapped: isWrapped(nvcc),
    version,
    architectures: codes.ok
      ? sortArchitectures(codes.text.split(/\s+/).flatMap((code) => parseArchitecture(code) ?? []))
      : architecturesOf(version),
    includeFolders: includeFolders.sort((a, b) => Number(a.endsWith('cccl')) - Number(b.endsWith('cccl'))),
    libraryFolders: libraryFolders.sort((a, b) => Number(a.endsWith('stubs')) - Number(b.endsWith('stubs'))),
    extraFolders,
    targetFolder,
    hostLimits: readHostLimits(includeFolders),
    identity: [version, root, stampOf(nvcc), ...within(bin, path.basename(nvcc), 'nvcc.profile').map(stampOf)].join(
      ' ',
    ),
  };
}

function isWrapped(nvcc: string): boolean {
  const file = fs.realpathSync(nvcc);
  // The compiler itself is megabytes long.
  const text = fs.statSync(file).size < 1 << 20 ? fs.readFileSync(file, 'utf8') : '';
  if (!text.startsWith('#!')) return path.basename(file, '.exe') !== 'nvcc';
  const next = /^(?:exec )?("?)(\/[^"$`\n]+)\1 "\$@"$/.exec(text.replace(/^#.*/gm, '').trim())?.[2];
  return !next || !isFile(next) || isWrapped(next);
}

function existing(folders: string[]): string[] {
  return [...new Set(folders.filter(isFolder).map((folder) => fs.realpathSync(folder)))];
}

/** What a toolkit release supports, from bundled data. nvcc before 11.1 cannot list its architectures. */
export function architecturesOf(version: string): Architecture[] {
  return sortArchitectures(
    Object.entries(architectures)
      .filter(
        ([, { since, removed }]) =>
          compareVersions(version, since) >= 0 && (!removed || compareVersions(version, removed) < 0),
      )
      .map(([name]) => name as Architecture),
  );
}

function readHostLimits(includeFolders: string[]): Toolkit['hostLimits'] {
  const header = includeFolders.map((folder) => path.join(folder, 'crt/host_config.h')).find(isFile);
  const text = header ? fs.readFileSync(header, 'utf8') : '';
  const limit = (condition: RegExp): number | undefined => {
    const match = condition.exec(text);
    return match ? Number(match[2]) - (match[1] === '>=' ? 1 : 0) : undefined;
  };
  return {
    gcc: limit(/^#if __GNUC__ (>=?) (\d+)\s*$/m),
    clang: limit(/^#if \(__clang_major__ (>=?) +(\d+)\)/m),
    msvc: limit(/^#if _MSC_VER < \d+ \|\| _MSC_VER (>=?) (\d+)/m),
  };
}

/** The toolkits in the usual folders and those of the `others` (nvcc paths), each once, newest first. */
export async function listToolkits(others: string[] = []): Promise<Toolkit[]> {
  const inspected = await Promise.all([...others, ...(await installedCompilers())].map((nvcc) => inspectToolkit(nvcc)));
  const toolkits = inspected.filter((toolkit) => toolkit !== undefined);
  return toolkits
    .filter((toolkit, index) => toolkits.findIndex(({ root }) => root === toolkit.root) === index)
    .sort((a, b) => compareVersions(b.version, a.version));
}
