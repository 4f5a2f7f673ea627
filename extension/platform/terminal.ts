import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../server/errors';
import { log } from './log';

export interface TerminalJob {
  signal: AbortSignal;
  write: (line: string) => void;
}

/** A task's terminal that shows what `work` writes and ends with its exit code. Ctrl+C and closing it cancel the work. */
export function jobTerminal(work: (job: TerminalJob) => Promise<number>): vscode.Pseudoterminal {
  const output = new vscode.EventEmitter<string>();
  const closed = new vscode.EventEmitter<number>();
  const controller = new AbortController();
  const write = (line: string): void => output.fire(`${line}\n`.replace(/\r?\n/g, '\r\n'));
  const fail = (error: unknown): number => {
    const isCancelled = error instanceof Error && error.name === 'AbortError';
    if (!isCancelled && !(error instanceof UserError)) log().error(error instanceof Error ? error : messageOf(error));
    write(isCancelled ? 'Cancelled.' : messageOf(error));
    return 1;
  };
  return {
    onDidWrite: output.event,
    onDidClose: closed.event,
    open: () => {
      // VS Code says that a terminal "failed to launch" if it fails within its first half second.
      const launched = sleep(700);
      void work({ signal: controller.signal, write })
        .catch(fail)
        .then(async (code) => {
          if (code !== 0) await launched;
          closed.fire(code);
        });
    },
    close: () => controller.abort(),
    handleInput: (data) => data === '\x03' && controller.abort(),
  };
}
