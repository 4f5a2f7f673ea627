import type { Diagnostic } from '../diagnostic';
import type { Project } from '../project/project';
import type { Architecture } from '../toolchain/architecture';
import type { HostCompiler, Toolchain, Toolkit } from '../toolchain/toolchain';

export type Configuration = 'debug' | 'release';

/** `auto` is this machine's GPUs where there are any that fit, and otherwise the manifest's list. */
export type ArchitectureChoice = 'auto' | 'native' | 'manifest' | Architecture[];

export interface BuildOptions {
  configuration: Configuration;
  architectures: ArchitectureChoice;
  /** Put before each compile, such as ['ccache']. */
  compilerLauncher?: string[];
  /** The target's root file system, when cross-compiling. */
  sysroot?: string;
}

/** A toolchain that can build. */
export type CompleteToolchain = Toolchain & { toolkit: Toolkit; hostCompiler: HostCompiler };

/** The device code that a build holds. */
export interface Targets {
  /** Machine code. */
  real: Architecture[];
  /** PTX, which the driver compiles for this or any later GPU. */
  ptx: Architecture[];
}

/** Paths are absolute, or relative to the project's folder, in which every step runs. */
export interface Step {
  kind: 'compile' | 'archive' | 'link' | 'command' | 'cmake';
  /** Such as "Compile main.cu". */
  label: string;
  command: string;
  args: string[];
  /** Make the tool report the headers it read and the resources of kernels. They do not change the code. */
  reportArgs: string[];
  /** The step waits for those that other steps make. A compile's first input is its source. */
  inputs: string[];
  /** A shell command makes nothing known, so the runner writes this file to mark that it ran. */
  output: string;
  depfile?: string;
}

/** All that a build does, as data. */
export interface Plan {
  project: Project;
  toolchain: CompleteToolchain;
  options: BuildOptions;
  targets: Targets;
  /** Holds the intermediate files. */
  workFolder: string;
  /** The program or library. */
  product: string;
  /** The program's working directory, absolute, if that is not the project's folder. */
  runFolder?: string;
  /** Each after those it needs. */
  steps: Step[];
  /** Outputs that the program looks for in its working directory. */
  staged: string[];
  /** For shell commands. */
  variables: Record<string, string>;
  /** What was changed or left out on the user's behalf. */
  notes: string[];
}

/** Why there is no plan: `skipped` if the machine is the cause, `failed` if the project is. */
export interface Refusal {
  status: 'skipped' | 'failed';
  reason: string;
  diagnostics: Diagnostic[];
}

/** The planner's only view of the disk, so that any machine can be planned for. */
export interface Disk {
  isFile(file: string): boolean;
  realPath(file: string): string;
}
