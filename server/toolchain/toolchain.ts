import type { Architecture } from './architecture';

export interface Platform {
  os: 'linux' | 'windows' | 'macos';
  arch: 'x86_64' | 'aarch64' | 'ppc64le';
}

export interface Toolkit {
  root: string;
  /** The real compiler, behind any wrapper script. */
  nvcc: string;
  /** Such as 13.0.88. */
  version: string;
  /** What nvcc can generate code for, lowest first. */
  architectures: Architecture[];
  includeFolders: string[];
  /** Stubs come last. */
  libraryFolders: string[];
}

export interface HostCompiler {
  kind: 'gcc' | 'clang' | 'msvc';
  path: string;
  version: string;
}

export interface Gpu {
  name: string;
  architecture: Architecture;
}

export interface Driver {
  version: string;
  /** The newest toolkit release whose PTX the driver compiles, such as 13.0. */
  cudaVersion?: string;
}

/** Everything known about this machine. Plain data: it can be cached, sent to the server and made up in a test. */
export interface Toolchain {
  host: Platform;
  /** The selected toolkit. */
  toolkit?: Toolkit;
  hostCompiler?: HostCompiler;
  gpus: Gpu[];
  driver?: Driver;
}
