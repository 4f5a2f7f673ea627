import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { BuildRequest } from '../../server/build/build';
import { databaseName, isOwnDatabase } from '../../server/export/compile-commands';
import { writeDatabase } from '../../server/export/database';
import { isFile } from '../../server/files';
import { decodeText } from '../../server/text';
import { buildOptionsFor, toolchainFor } from '../workspace/choices';
import { searchedProjects, workspaceFolderOf } from '../workspace/projects';

export const clangdPath = (): string | undefined =>
  vscode.workspace.getConfiguration('clangd').get('path') || undefined;

export async function requestsIn({ uri, index }: vscode.WorkspaceFolder): Promise<BuildRequest[]> {
  const projects = (await searchedProjects()).filter((project) => workspaceFolderOf(project)?.index === index);
  if (projects.length === 0) return [];
  const [toolchain, options] = [await toolchainFor(uri), buildOptionsFor(uri)];
  return projects.map((project) => ({ project, toolchain, options }));
}

/** Brings the folder's database up to date, unless clangd already has one of the user's. */
export async function keepDatabase(folder: vscode.WorkspaceFolder): Promise<void> {
  const root = folder.uri.fsPath;
  const file = path.join(root, databaseName);
  const isUsers = isFile(file)
    ? !isOwnDatabase(decodeText(await fs.promises.readFile(file)))
    : [`build/${databaseName}`, 'compile_flags.txt'].some((name) => isFile(path.join(root, name)));
  const requests = isUsers ? [] : await requestsIn(folder);
  if (requests.length > 0) await writeDatabase(root, requests, clangdPath());
}
