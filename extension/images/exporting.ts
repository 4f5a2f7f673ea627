import * as vscode from 'vscode';
import { compare, errorRaster } from '../../server/image/compare';
import { differencePainter, rowPainter } from '../../server/image/paint';
import { encodePainted, encodePng } from '../../server/image/png';
import type { Raster } from '../../server/image/raster';
import { finish } from '../../server/image/work';
import type { ToHost } from './protocol';
import type { Source } from './sources';

/** Asks where to save, then writes the first raster, or its difference from the second, as the page shows it. */
export async function exportPng(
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

  const encode = (): Uint8Array => {
    if (!difference || !second) return encodePng(first, tone);
    const errors = errorRaster(first);
    finish(compare(first, second, difference.tolerance, errors.samples));
    return encodePainted(first, differencePainter(rowPainter(first, tone), errors, difference.high));
  };
  await vscode.workspace.fs.writeFile(target, encode());
  vscode.window.setStatusBarMessage(`Exported ${vscode.workspace.asRelativePath(target)}`, 5000);
}
