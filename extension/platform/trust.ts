import * as vscode from 'vscode';
import { UserError } from '../../server/errors';

/** Call before anything that starts a process. `action` completes "Trust this workspace to …". */
export function requireTrust(action: string): void {
  if (!vscode.workspace.isTrusted) {
    throw new UserError(`Trust this workspace to ${action}: run "Workspaces: Manage Workspace Trust".`);
  }
}
