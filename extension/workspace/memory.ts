import * as vscode from 'vscode';
import type { Configuration } from '../../server/build/types';
import type { Grouping } from '../../server/catalogue/groups';

/** What is kept for a workspace. Users' stored values must stay readable: add entries, and never change one's form. */
interface Remembered {
  /** A project's id. */
  activeProject: string;
  /** Whether the active project stays when the editor moves to another one. */
  pinned: boolean;
  /** How the CUDA view arranges projects. */
  grouping: Grouping;
  /** For a workspace folder. */
  configuration: Configuration;
  architecture: string;
  /** For a project, as they were typed. */
  runArguments: string;
  runEnvironment: string;
}

let store: vscode.Memento | undefined;
const changed = new vscode.EventEmitter<keyof Remembered>();
export const onDidRemember = changed.event;

export function useMemory(memento: vscode.Memento): void {
  store = memento;
}

/** `owner` is the workspace folder's URI or the project's id. */
export function recall<Name extends keyof Remembered>(name: Name, owner = ''): Remembered[Name] | undefined {
  return store?.get(`${name}:${owner}`);
}

export function remember<Name extends keyof Remembered>(
  name: Name,
  owner: string,
  value: Remembered[Name] | undefined,
): void {
  if (recall(name, owner) === value) return;
  void store?.update(`${name}:${owner}`, value);
  changed.fire(name);
}
