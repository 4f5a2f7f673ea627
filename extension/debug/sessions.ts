import * as vscode from 'vscode';
import { debugType, stateEvent, warningEvent } from '../../server/debugging/protocol';
import type { CudaRequests, DebugState } from '../../server/debugging/protocol';
import { messageOf, UserError } from '../../server/errors';
import { warnAboutSetup } from '../setup/warning';

const states = new Map<string, DebugState>();
const changed = new vscode.EventEmitter<void>();
/** A program stopped, resumed or ended, its focus moved, or another session became the active one. */
export const onDidChangeState = changed.event;

export function followSessions(): vscode.Disposable {
  const warned = new Set<string>();
  return vscode.Disposable.from(
    vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
      if (session.type !== debugType) return;
      if (event === stateEvent) {
        states.set(session.id, body as DebugState);
        changed.fire();
      } else if (event === warningEvent) {
        const { message } = body as { message: string };
        if (!warned.has(message)) warnAboutSetup(message);
        warned.add(message);
      }
    }),
    vscode.debug.onDidTerminateDebugSession(({ id }) => states.delete(id) && changed.fire()),
    vscode.debug.onDidChangeActiveDebugSession(() => changed.fire()),
  );
}

export interface StoppedSession extends DebugState {
  session: vscode.DebugSession;
}

/** The active session, if it is ours and its program is stopped. */
export function stoppedSession(): StoppedSession | undefined {
  const session = vscode.debug.activeDebugSession;
  const state = session && states.get(session.id);
  return session && state?.stopped ? { session, ...state } : undefined;
}

export function requireStopped(): StoppedSession {
  const stopped = stoppedSession();
  if (!stopped) throw new UserError('Start "CUDA: Debug Sample" and stop at a breakpoint first.');
  return stopped;
}

interface Requests extends CudaRequests {
  evaluate: [{ expression: string; frameId?: number }, { result: string }];
  readMemory: [{ memoryReference: string; offset: number; count: number }, { data: string }];
}

export async function request<Name extends keyof Requests>(
  session: vscode.DebugSession,
  name: Name,
  args: Requests[Name][0],
): Promise<Requests[Name][1]> {
  try {
    return (await session.customRequest(name, args)) as Requests[Name][1];
  } catch (error) {
    throw new UserError(messageOf(error));
  }
}

export function selectedFrame(): number | undefined {
  const item = vscode.debug.activeStackItem;
  return item instanceof vscode.DebugStackFrame ? item.frameId : undefined;
}

/** Refreshes a panel at each stop while it is in view, one refresh at a time. Gives the function that asks for one. */
export function refreshAtStops(
  panel: vscode.WebviewPanel,
  refresh: (session: vscode.DebugSession, frameId?: number) => Promise<void>,
  onError: (message: string) => void,
): (frameId?: number) => void {
  let last = Promise.resolve();
  let [turn, isStale] = [0, false];
  const ask = (frameId?: number): void => {
    const mine = ++turn;
    last = last
      .then(() => {
        const session = stoppedSession()?.session;
        isStale = !panel.visible;
        return mine === turn && session && !isStale ? refresh(session, frameId) : undefined;
      })
      .catch((error) => (mine === turn ? onError(messageOf(error)) : undefined));
  };
  const listeners = vscode.Disposable.from(
    onDidChangeState(() => ask()),
    panel.onDidChangeViewState(() => isStale && ask()),
  );
  panel.onDidDispose(() => {
    turn++;
    listeners.dispose();
  });
  return ask;
}
