/** What activation and the modules that are loaded later both need. */
import * as vscode from 'vscode';

export const lensesChanged = new vscode.EventEmitter<void>();
export const listingChanged = new vscode.EventEmitter<vscode.Uri>();

/** Disposed with the extension. */
export const owned: vscode.Disposable[] = [];

export function own<Item extends vscode.Disposable>(item: Item): Item {
  owned.push(item);
  return item;
}
