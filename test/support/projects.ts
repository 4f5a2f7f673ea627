import path from 'node:path';
import { loadManifestProject } from '../../server/project/from-manifest';
import { architecturesOf } from '../../server/toolchain/toolkit';
import { tempFolder } from './files';

export const manifestOf = (body = '', name = 'app') => `<entry>\n<name>${name}</name>\n${body}\n</entry>\n`;
export const flagsOf = (...flags) => `<cflags>${flags.map((flag) => `<flag>${flag}</flag>`).join('')}</cflags>`;

export function projectWith(body, files: Record<string, string> = { 'main.cu': '' }) {
  return loadManifestProject(
    path.join(tempFolder({ 'NsightEclipse.xml': manifestOf(body), ...files }), 'NsightEclipse.xml'),
  );
}

const linux = { os: 'linux', arch: 'x86_64' };

/** A machine that this one is not, for planning. */
export function madeUpToolchain({ version = '13.0.88', toolkit = {}, ...rest } = {}) {
  return {
    host: linux,
    target: linux,
    toolkit: {
      root: '/cuda',
      nvcc: '/cuda/bin/nvcc',
      version,
      architectures: architecturesOf(version),
      includeFolders: ['/cuda/include'],
      libraryFolders: ['/cuda/lib64', '/cuda/lib64/stubs'],
      extraFolders: [],
      hostLimits: {},
      identity: version,
      ...toolkit,
    },
    hostCompiler: {
      kind: 'gcc',
      path: '/usr/bin/g++',
      version: '12.2.0',
      identity: 'gcc',
      searches: { includeFolders: ['/usr/include'], libraryFolders: ['/usr/lib'] },
    },
    gpus: [],
    notes: [],
    ...rest,
  };
}
