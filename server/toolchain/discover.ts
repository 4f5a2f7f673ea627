import { discoverGpus } from './gpus';
import { chooseHostCompiler, preferredHostCompiler, type HostCompilerChoice } from './host-compiler';
import { nvccAt, onPath } from './locations';
import type { Platform, Toolchain, Toolkit } from './toolchain';
import { inspectToolkit, listToolkits } from './toolkit';

export interface ToolchainOptions {
  /** A toolkit's folder or its nvcc. */
  toolkit?: string;
  /** Used as it is, even if the toolkit calls it too new. */
  hostCompiler?: string;
  /** The processor to build for, if not this machine's. */
  target?: Platform['arch'];
}

export const hostPlatform: Platform = {
  os: process.platform === 'win32' ? 'windows' : process.platform === 'darwin' ? 'macos' : 'linux',
  arch: process.arch === 'arm64' ? 'aarch64' : process.arch === 'ppc64' ? 'ppc64le' : 'x86_64',
};

/** Starts processes, so a workspace must be trusted first. What is missing is told in `gap`, never thrown. */
export async function discoverToolchain(options: ToolchainOptions = {}): Promise<Toolchain> {
  const cross: Platform | undefined =
    options.target && options.target !== hostPlatform.arch ? { os: 'linux', arch: options.target } : undefined;
  const target = cross ?? hostPlatform;
  const notes: string[] = [];
  const [toolkit, preferred, devices] = await Promise.all([
    selectToolkit(options.toolkit, notes, cross),
    preferredHostCompiler(options.hostCompiler, cross),
    discoverGpus(),
  ]);
  const known = { host: hostPlatform, target, toolkit, ...devices, notes };
  if (!toolkit) return { ...known, hostCompiler: preferred, gap: missingToolkit(options.toolkit) };
  if (cross && !toolkit.targetFolder) {
    const cure = 'Install cuda-cross-sbsa (servers) or cuda-cross-aarch64 (Jetson).';
    return { ...known, gap: `CUDA ${toolkit.version} (${toolkit.root}) has no files for ${cross.arch}. ${cure}` };
  }
  const { note, ...choice }: HostCompilerChoice = options.hostCompiler
    ? {
        hostCompiler: preferred,
        gap: preferred ? undefined : `"${options.hostCompiler}" is not a working g++, clang++ or cl.exe.`,
      }
    : await chooseHostCompiler(preferred, toolkit, target, cross);
  if (note) notes.push(note);
  return { ...known, ...choice };
}

async function selectToolkit(
  asked: string | undefined,
  notes: string[],
  cross?: Platform,
): Promise<Toolkit | undefined> {
  const inspect = async (place: string | undefined): Promise<Toolkit | undefined> => {
    const nvcc = place && nvccAt(place);
    return nvcc ? inspectToolkit(nvcc, cross) : undefined;
  };
  if (asked) return inspect(asked);
  for (const name of ['CUDA_PATH', 'CUDA_HOME']) {
    const toolkit = await inspect(process.env[name]);
    if (toolkit) return toolkit;
    if (process.env[name]) notes.push(`${name} is ignored: ${process.env[name]} holds no working nvcc.`);
  }
  return (await inspect(onPath('nvcc'))) ?? inspect((await listToolkits())[0]?.nvcc);
}

function missingToolkit(asked: string | undefined): string {
  if (asked) return `The chosen toolkit, ${asked}, holds no working nvcc. Choose the folder that has bin/nvcc.`;
  if (hostPlatform.os === 'macos')
    return 'There is no CUDA toolkit for macOS. Open the folder on a Linux machine over SSH.';
  return (
    'No CUDA toolkit was found in CUDA_PATH, CUDA_HOME, PATH or the usual folders. Install one from ' +
    'https://developer.nvidia.com/cuda-downloads or conda-forge (cuda-nvcc), or name its folder in the ' +
    'cudaWorkbench.toolkit setting or with --toolkit.'
  );
}

/** Every toolkit that can be chosen, newest first. */
export function availableToolkits(selected?: Toolkit): Promise<Toolkit[]> {
  const places = [selected?.nvcc, process.env.CUDA_PATH, process.env.CUDA_HOME, onPath('nvcc')];
  return listToolkits(places.flatMap((place) => (place && nvccAt(place)) || []));
}
