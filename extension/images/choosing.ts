import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import { imageExtensions, isImageName } from '../../server/image/formats';
import { openComparison } from './panels';

/** Compares the two files selected in the Explorer, or one image with another that the user picks. */
export async function compareImages(extensionUri: vscode.Uri, clicked?: vscode.Uri, selected?: unknown): Promise<void> {
  const selection = Array.isArray(selected) ? (selected as vscode.Uri[]) : [];
  if (selection.length > 2) throw new UserError('Select two images to compare.');
  const first = selection[0] ?? clicked ?? activeImage() ?? (await pickImage('The image to compare'));
  const second = first && (selection[1] ?? (await pickImage(`Compare ${path.posix.basename(first.path)} with`, first)));
  if (first && second) openComparison(extensionUri, first, second);
}

function activeImage(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isFile = input instanceof vscode.TabInputCustom || input instanceof vscode.TabInputText;
  return isFile && isImageName(input.uri.path) ? input.uri : undefined;
}

async function pickImage(title: string, near?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const folder = near && vscode.Uri.joinPath(near, '..');
  const nearby = (uri: vscode.Uri): number => Number(folder !== undefined && uri.path.startsWith(`${folder.path}/`));
  const choices = vscode.workspace.findFiles(`**/*.{${imageExtensions.join(',')}}`, undefined, 5000).then((found) => [
    ...found
      .filter((uri) => uri.toString() !== near?.toString())
      .sort((a, b) => nearby(b) - nearby(a) || a.path.localeCompare(b.path))
      .map((uri) => ({ label: path.posix.basename(uri.path), description: vscode.workspace.asRelativePath(uri), uri })),
    { label: '$(folder-opened) Browse…', alwaysShow: true, uri: undefined },
  ]);
  const choice = await vscode.window.showQuickPick(choices, { title, matchOnDescription: true });
  if (!choice || choice.uri) return choice?.uri;
  return (await vscode.window.showOpenDialog({ title, defaultUri: folder, filters: { Images: imageExtensions } }))?.[0];
}
