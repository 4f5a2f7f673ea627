/** The hardware reports an exception for a whole warp, a few instructions late. This finds its line and its thread. */
import { describeThread } from '../debugging/coordinates';
import type { Focus } from '../debugging/protocol';
import { deviceFunctionAt } from './disassembly';
import { orUndefined, type Gdb } from './gdb';
import { lanesBeside } from './gpu';
import { hex, type StopRecord } from './records';
import { switchFocus } from './selection';

export interface Fault {
  name: string;
  description: string;
  /** On the GPU: the thread, and where it was when it faulted. */
  focus?: Focus;
  place?: { address: string; file?: string; line?: number };
}

interface Access {
  /** The address is in this register and the next. */
  register: number;
  offset: bigint;
  bytes: bigint;
}

/** The memory operand of a load, store or atomic with a 64-bit address. */
export function parseAccess(instruction: string): Access | undefined {
  const [, opcode = '', register, sign, offset = '0'] =
    /^(?:@!?\w+\s+)?((?:LD|ST|ATOM|RED)G?\.E\S*)\s.*\[R(\d+)(?:\.64)?(?:\+(-)?(0x\w+))?\]/.exec(instruction) ?? [];
  if (!register) return undefined;
  const bits = /\.[USF]?(8|16|64|128)\b/.exec(opcode)?.[1] ?? 32;
  return { register: Number(register), offset: sign ? -BigInt(offset) : BigInt(offset), bytes: BigInt(bits) / 8n };
}

/** The first active lane whose address is misaligned or cannot be read, as the exception has it. */
async function findCulprit(
  gdb: Gdb,
  warp: Focus,
  { register, offset, bytes }: Access,
  isMisaligned: boolean,
): Promise<{ focus: Focus; address: bigint } | undefined> {
  for (const { thread, divergent } of await lanesBeside(gdb, warp)) {
    if (divergent) continue;
    const focus = await switchFocus(gdb, { ...warp, thread });
    const word = async (at: number): Promise<bigint> => BigInt.asUintN(32, BigInt(await gdb.evaluate(`$R${at}`)));
    const address = (await word(register)) + ((await word(register + 1)) << 32n) + offset;
    const isBad = isMisaligned
      ? address % bytes !== 0n
      : (await orUndefined(gdb.evaluate(`*(@generic char*)${hex(address)}`))) === undefined;
    if (isBad) return { focus, address };
  }
  return undefined;
}

async function deviceFault(gdb: Gdb, name: string, warp: Focus, { pc, line }: StopRecord): Promise<Fault> {
  const instruction = pc ? (await orUndefined(deviceFunctionAt(gdb, BigInt(pc))))?.get(BigInt(pc)) : undefined;
  const access = /address/i.test(name) && parseAccess(instruction?.instruction ?? '');
  const culprit = access && (await orUndefined(findCulprit(gdb, warp, access, /misaligned/i.test(name))));
  const place = pc ? { address: pc, file: instruction?.location?.path, line: Number(line) || undefined } : undefined;
  const description = culprit
    ? `${name}: ${describeThread(culprit.focus)} accessed ${hex(culprit.address)}.`
    : `${name} in the warp of ${describeThread(warp)}.`;
  return { name, description, focus: culprit ? culprit.focus : warp, place };
}

/** Undefined if the stop has another cause. May move gdb's focus. */
export async function faultOf(gdb: Gdb, stop: StopRecord, focus: Focus | undefined): Promise<Fault | undefined> {
  const { exception_name: exception, 'signal-name': signal, 'signal-meaning': meaning } = stop;
  const deviceException = exception ?? (signal?.startsWith('CUDA_EXCEPTION') ? meaning : undefined);
  if (deviceException && focus) return gdb.quietly(() => deviceFault(gdb, deviceException, focus, stop));
  if (!signal || ['SIGINT', 'SIGSTOP', '0'].includes(signal)) return undefined;
  return { name: signal, description: meaning ?? signal };
}
