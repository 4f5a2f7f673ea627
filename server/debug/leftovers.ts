import fs from 'node:fs';
import { entriesOf } from '../files';

/**
 * Ends gdb, the program that it started and whatever that forked: they are the members of gdb's session. The process
 * number that gdb reports would not do, since a user's command may have attached, or connected to another machine.
 */
export function killSession(leader: number): void {
  for (const { name } of entriesOf('/proc').filter(({ name }) => /^\d+$/.test(name))) {
    try {
      const stat = fs.readFileSync(`/proc/${name}/stat`, 'utf8');
      const [, , group, session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      // By its group, so that a child forked meanwhile goes too.
      if (Number(session) === leader) process.kill(-Number(group), 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }
}
