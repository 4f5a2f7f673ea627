import type { Architecture } from './architecture';

export interface Platform {
  os: 'linux' | 'windows' | 'macos';
  arch: 'x86_64' | 'aarch64' | 'ppc64le';
}

export interface Toolkit {
  root: string;
  /** As it was found, which may be a wrapper script. */
  nvcc: string;
  /** `nvcc` does more than start the compiler, such as set variables, enter a container or cache. */
  wrapped?: boolean;
  /** Such as 13.0.88. */
  version: string;
  /** What nvcc can generate code for, lowest first. */
  architectures: Architecture[];
  includeFolders: string[];
  /** Stubs come last. */
  libraryFolders: string[];
  /** Folders in those two lists that nvcc does not search by itself, such as the HPC SDK's math libraries. */
  extraFolders: string[];
  /** The subfolder of `targets` to use when cross-compiling. */
  targetFolder?: string;
  /** The newest major versions that it accepts; for MSVC, as _MSC_VER. */
  hostLimits: Partial<Record<HostCompiler['kind'], number>>;
  /** Changes when the compiler is replaced. */
  identity: string;
}

export interface HostCompiler {
  kind: 'gcc' | 'clang' | 'msvc';
  path: string;
  version: string;
  /** Where it looks by itself. Not known for MSVC, whose environment nvcc sets up. */
  searches?: { includeFolders: string[]; libraryFolders: string[] };
  identity: string;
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
  /** What programs are built for. It differs from the host when cross-compiling. */
  target: Platform;
  /** The selected toolkit. */
  toolkit?: Toolkit;
  hostCompiler?: HostCompiler;
  gpus: Gpu[];
  driver?: Driver;
  /** Why nothing can be built, with the cure. */
  gap?: string;
  /** Choices made on the user's behalf. */
  notes: string[];
}
