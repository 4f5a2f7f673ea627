import path from 'node:path';
import * as vscode from 'vscode';
import { isInside } from '../../server/files';
import { reloadProject, searchProjects } from '../../server/project/find';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { isIgnoredName, manifestName } from '../../server/project/walk';

let projects: Project[] | undefined;
const changed = new vscode.EventEmitter<void>();
export const onDidChangeProjects = changed.event;

export const localFolders = (): vscode.WorkspaceFolder[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');

/** The projects of all workspace folders. Their source lists may be stale: a build reads its project again. */
export function allProjects(): Project[] {
  if (projects) return projects;
  const found = localFolders().flatMap(({ uri }) => searchProjects(uri.fsPath));
  return (projects = [...new Map(found.map((project) => [projectId(project), project])).values()]);
}

/** The innermost project whose folder holds a file. */
export function projectContaining(file: string): Project | undefined {
  return allProjects()
    .filter(({ folder }) => isInside(folder, file))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
}

export function workspaceFolderOf({ file }: Project): vscode.WorkspaceFolder | undefined {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file));
}

export function watchProjects(): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const searchAgain = (): void => {
    projects = undefined;
    clearTimeout(timer);
    timer = setTimeout(() => changed.fire(), 200);
  };
  const isRelevant = (uri: vscode.Uri): boolean =>
    !vscode.workspace.asRelativePath(uri, false).split('/').some(isIgnoredName);
  // A folder that is moved or deleted gives one event, for the folder and not for the manifests in it.
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => {
      if (isRelevant(uri) && (path.basename(uri.fsPath) === manifestName || searchProjects(uri.fsPath).length > 0))
        searchAgain();
    }),
    watcher.onDidDelete(({ fsPath }) => {
      if (projects?.some(({ file }) => isInside(fsPath, file))) searchAgain();
    }),
    watcher.onDidChange(({ fsPath }) => {
      if (!projects?.some(({ file }) => file === fsPath)) return;
      projects = projects.map((project) => (project.file === fsPath ? reloadProject(project) : project));
      changed.fire();
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(searchAgain),
    { dispose: () => clearTimeout(timer) },
  );
}
