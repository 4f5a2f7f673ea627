import * as vscode from 'vscode';
import type { Raster } from '../../server/image/raster';
import { encodeInThread } from '../../server/png/thread';
import type { ToHost } from './protocol';
import type { Source } from './sources';

/** Asks where to save, then writes the first raster, or its difference from the second, as the page shows it. */
export async function exportPng(
  extensionUri: vscode.Uri,
  source: Source,
  [first, second]: (Raster | undefined)[],
  { tone, difference }: Extract<ToHost, { type: 'export' }>,
): Promise<void> {
  if (!first) return;
  const folder = source.uri ? vscode.Uri.joinPath(source.uri, '..') : vscode.workspace.workspaceFolders?.[0]?.uri;
  const stem = source.uri?.path.replace(/^.*\/|\.[^./]*$/g, '') ?? source.name.replace(/\W+/g, '_');
  const target = await vscode.window.showSaveDialog({
    title: 'Export as PNG',
    defaultUri: folder && vscode.Uri.joinPath(folder, `${stem}${difference ? '-difference' : ''}.png`),
    filters: { 'PNG image': ['png'] },
  });
  if (!target) return;

  const script = vscode.Uri.joinPath(extensionUri, 'dist', 'png.js').fsPath;
  const job = { raster: first, tone, difference: difference && second && { ...difference, reference: second } };
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Exporting PNG' }, async () =>
    vscode.workspace.fs.writeFile(target, await encodeInThread(script, job)),
  );
  vscode.window.setStatusBarMessage(`Exported ${vscode.workspace.asRelativePath(target)}`, 5000);
}
