import path from 'node:path';
import * as vscode from 'vscode';
import { debugType } from '../../server/debugging/protocol';
import type { Project } from '../../server/project/project';
import { editAndShow } from '../platform/files';
import { requireTrust } from '../platform/trust';
import { pickFolder } from '../workspace/active';
import { localFolders, workspaceFolderOf } from '../workspace/projects';
import { configurationOf } from './configurations';

export interface DebugOptions extends vscode.DebugSessionOptions {
  /** The remembered ones, if absent. */
  args?: string[];
  /** Ends the session. */
  signal?: AbortSignal;
}

let sessions = 0;

/**
 * Builds a project for Debug and starts it in the debugger. Undefined if it did not start, which the user has then
 * seen. `ended` gives the program's exit code, unless it was stopped.
 */
export async function debugProject(
  project: Project,
  { args, signal, ...options }: DebugOptions = {},
): Promise<{ ended: Promise<number | undefined> } | undefined> {
  requireTrust('debug');
  const ticket = ++sessions;
  const isIt = (session: vscode.DebugSession): boolean => session.configuration.ticket === ticket;
  const listeners: vscode.Disposable[] = [];
  const dispose = (): void => void vscode.Disposable.from(...listeners).dispose();
  const ended = new Promise<number | undefined>((resolve) => {
    let exitCode: number | undefined;
    const onDidSendMessage = ({ event, body }: { event?: string; body?: { exitCode?: number } }): void => {
      if (event === 'exited') exitCode = body?.exitCode;
    };
    listeners.push(
      vscode.debug.registerDebugAdapterTrackerFactory(debugType, {
        createDebugAdapterTracker(session) {
          if (!isIt(session)) return undefined;
          const stop = (): void => void vscode.debug.stopDebugging(session);
          if (signal?.aborted) stop();
          signal?.addEventListener('abort', stop);
          return { onDidSendMessage };
        },
      }),
      vscode.debug.onDidTerminateDebugSession((session) => isIt(session) && resolve(exitCode)),
    );
  }).finally(dispose);
  const configuration = { ...configurationOf(project), ...(args && { args }), ticket };
  if (await vscode.debug.startDebugging(workspaceFolderOf(project), configuration, options)) return { ended };
  dispose();
  return undefined;
}

export async function generateLaunchFile(): Promise<void> {
  const uri = (await pickFolder())?.uri;
  if (!uri) return;
  const { generateLaunch } = await import('../../server/export/launch');
  await editAndShow(vscode.Uri.joinPath(uri, '.vscode', 'launch.json'), (text) => generateLaunch(uri.fsPath, text));
}

export async function pickProcess(): Promise<string | undefined> {
  const [{ requireLinux }, { listProcesses }] = await Promise.all([
    import('../../server/debugging/checks'),
    import('../../server/debugging/processes'),
  ]);
  requireLinux();
  const items = (await listProcesses()).map(({ id, name, commandLine, usesCuda }) => ({
    id,
    label: name,
    description: usesCuda ? `${id} · uses CUDA` : String(id),
    detail: commandLine,
  }));
  const options = { title: 'Attach to Process', matchOnDescription: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.id.toString();
}

export async function attachToProcess(): Promise<void> {
  requireTrust('debug');
  const processId = await pickProcess();
  const configuration = { name: `CUDA: Process ${processId}`, type: debugType, request: 'attach', processId };
  if (processId) await vscode.debug.startDebugging(localFolders()[0], configuration);
}

export async function openCoreDump(given?: vscode.Uri): Promise<void> {
  requireTrust('debug');
  const uri = given ?? (await vscode.window.showOpenDialog({ title: 'Open Core Dump' }))?.[0];
  if (!uri) return;
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri) ?? localFolders()[0], {
    name: `CUDA: ${path.basename(uri.fsPath)}`,
    type: debugType,
    request: 'launch',
    coreDumpPath: uri.fsPath,
  });
}
