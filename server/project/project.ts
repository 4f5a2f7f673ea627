import type { Diagnostic } from '../diagnostic';
import type { Environment } from '../manifest/model';
import type { Architecture } from '../toolchain/architecture';

/** A value that may hold for one platform only. */
export interface Entry<Value = string> extends Environment {
  value: Value;
  /** Where the project's file says so. */
  line?: number;
}

export interface Flags extends Entry<string[]> {
  /** The one source that they apply to. */
  source?: string;
}

/** What the code needs of a GPU. */
export interface ArchitectureLimits {
  from?: Architecture;
  /** If not empty, only these and those that `from` admits. */
  include: Architecture[];
  exclude: Architecture[];
}

export interface CMakePlace {
  /** The folder that CMake configures. */
  root: string;
  /** Absent while only CMake can tell the targets: the project then stands for all of them. */
  target?: string;
  /** Whether the project's file defines other projects too. */
  sharesFile: boolean;
  /** The targets to build beside this one. Absent: all that CMake builds by default. */
  companions?: string[];
}

/** One program or library, whatever described it. Paths in lists have forward slashes and are relative to `folder`. */
export interface Project {
  /** What describes it: a manifest, nothing but its sources, or a CMakeLists.txt. */
  kind: 'manifest' | 'sources' | 'cmake';
  /** The manifest, the source that holds main(), or the CMakeLists.txt. `projectId` tells projects apart. */
  file: string;
  folder: string;
  /** Also the name of what is built. */
  name: string;
  type: 'exe' | 'lib' | 'dll';
  /** Why it cannot be built as it is described. */
  errors: Diagnostic[];
  /** Where this is present, CMake decides how to build, and the fields below only inform. */
  cmake?: CMakePlace;

  sources: string[];
  /** Compiled to PTX for the program to load, and not linked. */
  ptxSources: string[];
  staticLibraries: { name: string; sources: string[] }[];
  separateCompilation: boolean;
  flags: Flags[];
  /** Like `libraryPaths`, these may hold $(VARIABLES). */
  includePaths: Entry[];
  libraryPaths: Entry[];
  libraries: Entry[];
  dependencies: Entry[];
  /** What it was last built for. */
  architectures: Architecture[];
  architectureLimits: ArchitectureLimits;
  embedLowestPtx: boolean;
  /** Empty: any. */
  environments: Environment[];
  /** Shell commands. */
  postBuild: Entry[];
  postClean: Entry[];

  /** The arguments of each test run. */
  tests: string[][];
  /** Why its tests are never run, if so. */
  testsSkipped?: string;
  /** How many GPUs its tests need, if several. */
  gpusNeeded?: number;
  dataFiles: string[];
  /** Headers and the like that belong to it but may lie outside its folder. */
  extraFiles: string[];
  about: About;
}

/** For browsing and searching. */
export interface About {
  title?: string;
  description?: string;
  primaryFile?: string;
  whitepaper?: string;
  concepts: string[];
  keywords: string[];
  scopes: string[];
  apis: string[];
}
