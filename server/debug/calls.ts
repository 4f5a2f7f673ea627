import { UserError } from '../errors';
import type { Gdb } from './gdb';
import type { StopRecord } from './records';
import { listFrames } from './selection';

/**
 * gdb stays inside a function that an expression called, if it crashes or reaches a breakpoint. Watches are evaluated
 * at every stop, so showing that as a stop would never end. This returns to where the program was, and throws.
 */
export async function abandonCall(gdb: Gdb, stop: StopRecord): Promise<void> {
  const caller = (await listFrames(gdb, 0, 1000)).findIndex(({ func }) => func === '<function called from gdb>');
  if (caller < 1) return;
  await gdb.sendCommand(`-stack-select-frame ${caller - 1}`);
  await gdb.quietly(() => gdb.sendCommand('-exec-return'));
  const cause = stop['signal-name'] ? `got ${stop['signal-name']}` : 'reached a breakpoint';
  throw new UserError(`The function that this calls ${cause}, so the call was abandoned.`);
}
