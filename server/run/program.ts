import path from 'node:path';
import type { BuildResult } from '../build/build';
import { codeFor, describeTargets } from '../build/targets';
import type { Plan } from '../build/types';
import { UserError } from '../errors';
import { signalOf, type Invocation } from '../process/execute';
import { compareVersions, releaseOf } from '../toolchain/version';

export interface RunOptions {
  args: string[];
  env?: Record<string, string>;
  /** Put before the program, such as ['srun', '--gres=gpu:1']. */
  launcher?: string[];
}

/** How to start what a successful build made. */
export function programOf(
  { project, executable, plan }: BuildResult,
  { args, env, launcher = [] }: RunOptions,
): Invocation {
  if (!executable) throw new UserError(`${project.name} is a library, so there is nothing to run.`);
  const { host, target, toolkit } = plan?.toolchain ?? {};
  if (host?.arch !== target?.arch && launcher.length === 0) {
    throw new UserError(
      `${project.name} was built for ${target?.arch}, so it cannot run here. Copy ${executable} to that machine.`,
    );
  }
  // Windows has no run path: the toolkit's DLLs are found through PATH.
  const dlls =
    host?.os === 'windows' && toolkit ? ['bin', 'bin/x64'].map((folder) => path.join(toolkit.root, folder)) : [];
  const searchPath = dlls.length > 0 && { Path: [...dlls, process.env.PATH].join(path.delimiter) };
  const [command = executable, ...rest] = [...launcher, executable, ...args];
  return { command, args: rest, cwd: plan?.runFolder ?? project.folder, env: { ...searchPath, ...env } };
}

/** What this machine lacks, if that may be why a program ended with `code`. */
export function explainExit(
  code: number | undefined,
  { plan }: BuildResult,
  { launcher = [] }: RunOptions,
): string | undefined {
  // A launcher may run the program on another machine.
  if (!code || !plan || launcher.length > 0 || isStopped(signalOf(code))) return undefined;
  return explainRunFailure(plan);
}

/** Whether a signal came from the user or from a reader that had enough, and is no fault of the program. */
export const isStopped = (signal = ''): boolean => ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGPIPE'].includes(signal);

/** Why the program's CUDA calls cannot work on this machine, if that is so. */
export function explainRunFailure({
  toolchain: { toolkit, driver, gpus },
  targets,
}: Pick<Plan, 'toolchain' | 'targets'>): string | undefined {
  const release = releaseOf(toolkit.version);
  if (!driver)
    return 'No working NVIDIA driver was found, so CUDA calls fail. Install the driver, or run the program on a machine with an NVIDIA GPU.';
  if (gpus.length === 0)
    return 'The NVIDIA driver shows no GPU, so CUDA calls fail. Check nvidia-smi and CUDA_VISIBLE_DEVICES.';
  const supported = driver.cudaVersion ?? release;
  if (parseInt(supported) < parseInt(release)) {
    return `The driver (${driver.version}) supports up to CUDA ${supported}, and the program was built with CUDA ${release}. Update the driver, or choose an older toolkit.`;
  }
  const uncovered = gpus.find(({ architecture }) => !codeFor(targets, architecture));
  if (uncovered) {
    return `The program has no kernel image for the ${uncovered.name} (${uncovered.architecture}): it was built for ${describeTargets(targets)}. Build it for ${uncovered.architecture}, if the project and the toolkit support that.`;
  }
  const compiledByDriver = gpus.find(({ architecture }) => codeFor(targets, architecture) === 'ptx');
  if (compiledByDriver && compareVersions(supported, release) < 0) {
    return `The driver (${driver.version}) compiles PTX of up to CUDA ${supported}, and the program holds only PTX of CUDA ${release} for the ${compiledByDriver.name}. Build it for ${compiledByDriver.architecture}, or update the driver.`;
  }
  return undefined;
}
