import fs from 'node:fs/promises';
import { entriesOf, statOf } from '../files';

export interface RunningProcess {
  id: number;
  name: string;
  commandLine: string;
  usesCuda: boolean;
}

async function inspect(id: number): Promise<RunningProcess[]> {
  // A process may end while it is read.
  const read = (name: string): Promise<string> => fs.readFile(`/proc/${id}/${name}`, 'utf8').catch(() => '');
  const [name, commandLine, maps] = await Promise.all([read('comm'), read('cmdline'), read('maps')]);
  const usesCuda = maps.includes('/libcuda.so');
  return commandLine
    ? [{ id, name: name.trim(), commandLine: commandLine.replaceAll('\0', ' ').trim(), usesCuda }]
    : [];
}

/** The processes that this user may attach to: those that use CUDA first, then the newest. */
export async function listProcesses(): Promise<RunningProcess[]> {
  const user = process.getuid?.();
  const ids = entriesOf('/proc')
    .map(({ name }) => Number(name))
    .filter((id) => id > 0 && id !== process.pid && (user === 0 || statOf(`/proc/${id}`)?.uid === user));
  const found = (await Promise.all(ids.map(inspect))).flat();
  return found.sort((a, b) => Number(b.usesCuda) - Number(a.usesCuda) || b.id - a.id);
}
