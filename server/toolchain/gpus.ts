import { isFile } from '../files';
import { probe } from '../process/probe';
import { parseArchitecture } from './architecture';
import { onPath } from './locations';
import type { Driver, Gpu } from './toolchain';

export interface Devices {
  gpus: Gpu[];
  driver?: Driver;
}

export async function discoverGpus(): Promise<Devices> {
  const smi = onPath('nvidia-smi') ?? ['/usr/lib/wsl/lib/nvidia-smi'].find(isFile);
  if (!smi) return { gpus: [] };
  const [list, banner] = await Promise.all([
    probe(smi, ['--query-gpu=name,compute_cap,driver_version,uuid', '--format=csv,noheader']),
    probe(smi, ['--query', '--display=COMPUTE']),
  ]);
  return parseDevices(list.text, banner.text, process.env.CUDA_VISIBLE_DEVICES);
}

export function parseDevices(list: string, banner: string, visible?: string): Devices {
  const rows = [...list.matchAll(/^(.+), (\d+\.\d), ([\d.]+), (\S+)\s*$/gm)];
  const version = rows[0]?.[3] ?? /Driver Version\s*: ([\d.]+)/.exec(banner)?.[1];
  // CUDA numbers GPUs in another order than nvidia-smi does, so an index cannot rule one out. Only "none" and UUIDs can.
  const ids = visible?.split(',').map((id) => id.trim());
  const isVisible = (uuid: string): boolean =>
    ids?.some((id) => (id.startsWith('GPU-') ? uuid.startsWith(id) : /^(\d|MIG-)/.test(id))) ?? true;
  return {
    gpus: rows.flatMap(([, name = '', capability = '', , uuid = '']) => {
      const architecture = parseArchitecture(capability);
      return architecture && isVisible(uuid) ? [{ name, architecture }] : [];
    }),
    driver: version ? { version, cudaVersion: /CUDA (?:UMD )?Version\s*: ([\d.]+)/.exec(banner)?.[1] } : undefined,
  };
}
