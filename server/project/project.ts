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

/** One program or library, whatever described it. Paths in lists have forward slashes and are relative to `folder`. */
export interface Project {
  /** The file that defines the project. Names collide, so this is its identity. */
  file: string;
  folder: string;
  /** Also the name of what is built. */
  name: string;
  type: 'exe' | 'lib' | 'dll';
  /** Why it cannot be built as it is described. */
  errors: Diagnostic[];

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
