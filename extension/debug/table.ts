import * as vscode from 'vscode';
import { qualify } from '../platform/declarations';
import { loadPage } from '../platform/page';
import type { FromPage, Table, ToPage } from './protocol';

export interface TablePanel {
  panel: vscode.WebviewPanel;
  show(table: Table, notice?: string): void;
  /** Keeps the table that was last shown. */
  warn(notice: string): void;
}

export function openTablePanel(
  extensionUri: vscode.Uri,
  title: string,
  onMessage: (message: FromPage) => void,
): TablePanel {
  const panel = vscode.window.createWebviewPanel(
    qualify('table'),
    title,
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { retainContextWhenHidden: true },
  );
  const { webview } = panel;
  let last: ToPage | undefined;
  const post = (message: ToPage): void => void webview.postMessage((last = message));
  webview.onDidReceiveMessage((message: FromPage) =>
    message.kind === 'ready' ? last && post(last) : onMessage(message),
  );
  loadPage(webview, extensionUri, 'debug');
  return {
    panel,
    show: (table, notice) => post({ kind: 'table', table, notice }),
    warn: (notice) => post({ kind: 'notice', notice }),
  };
}
