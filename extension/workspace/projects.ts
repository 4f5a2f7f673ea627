import path from 'node:path';
import { setImmediate as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { entriesOf, isFile, isFolder, isInside } from '../../server/files';
import { findProjects, reloadProject } from '../../server/project/find';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { searchIn, type Search } from '../../server/project/search';
import { compiles, isCode, isCudaSource, isSource } from '../../server/project/sources';
import { foldersIn, isIgnoredName } from '../../server/project/walk';
import { log } from '../platform/log';

/** In milliseconds: how long the first caller waits for the list, and how long a search then runs without a pause. */
const patience = 300;
const slice = 15;

let projects: Project[] | undefined;
let current: { search: Search; found: Map<string, Project>; done: Promise<void> } | undefined;
const changed = new vscode.EventEmitter<void>();
export const onDidChangeProjects = changed.event;

export const localFolders = (): vscode.WorkspaceFolder[] =>
  (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');

function* searchWorkspace(): Search {
  for (const { uri } of localFolders()) {
    try {
      yield* searchIn(uri.fsPath);
    } catch (error) {
      log().error(`The search for projects in ${uri.fsPath} failed.`, error);
    }
  }
}

function publish(next: Project[]): void {
  const before = projects;
  const same = new Map(before?.map((project) => [JSON.stringify(project), project]));
  projects = next.map((project) => (same.size > 0 && same.get(JSON.stringify(project))) || project);
  if (before?.length !== projects.length || projects.some((project, index) => project !== before[index]))
    queueMicrotask(() => changed.fire());
}

function advance(milliseconds: number): void {
  const end = performance.now() + milliseconds;
  while (current && performance.now() < end) {
    const next = current.search.next();
    if (next.done) {
      publish([...current.found.values()]);
      current = undefined;
    } else if (next.value) current.found.set(projectId(next.value), next.value);
  }
}

function startSearch(): void {
  const search = searchWorkspace();
  const finish = async (): Promise<void> => {
    for (await pause(); current?.search === search; await pause()) advance(slice);
  };
  current = { search, found: new Map(), done: finish() };
}

/**
 * The projects of all workspace folders, as last found: none while a long first search goes on. Their source lists may
 * be stale, so a build reads its project again.
 */
export function allProjects(): Project[] {
  if (!projects) {
    if (!current) startSearch();
    advance(patience);
  }
  return (projects ??= []);
}

/** The same, once no search is under way. */
export async function searchedProjects(): Promise<Project[]> {
  if (!projects && !current) startSearch();
  while (current) await current.done;
  return allProjects();
}

/** Searches now, without waiting to be told of new files. */
export function refreshProjects(): Promise<Project[]> {
  startSearch();
  return searchedProjects();
}

/** The project that compiles a file, or else the innermost one whose folder holds it. */
export function projectContaining(file: string): Project | undefined {
  const around = allProjects()
    .filter(({ folder }) => file.startsWith(folder) && isInside(folder, file))
    .sort((a, b) => b.folder.length - a.folder.length);
  const owner = around.find((project) => project.file === file) ?? around.find((project) => compiles(project, file));
  if (owner || !isSource(file) || around.length === 0) return owner ?? around[0];
  // The source is newer than the list, or is a program of its own that the list leaves out.
  const [found] = isFile(file) ? findProjects(file) : [];
  return around.find((project) => found && projectId(project) === projectId(found)) ?? found ?? around[0];
}

export function workspaceFolderOf({ file }: Project): vscode.WorkspaceFolder | undefined {
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file));
}

const describesProjects = (file: string): boolean =>
  /[\\/](NsightEclipse\.xml|CMakeLists\.txt|test_args\.json|[^\\/]+\.cmake)$/.test(file);

function holds(folder: string, isWanted: (file: string) => boolean): boolean {
  for (const listing of foldersIn(folder)) {
    if (listing.files.some((name) => isWanted(path.join(listing.folder, name)))) return true;
  }
  return false;
}

/** Whether the list may differ now that a file was written, or has come or gone. */
function matters(file: string, cameOrWent: boolean): boolean {
  if (describesProjects(file)) return true;
  const known = projects ?? [];
  // Where there is no CUDA, other code may come and go without a search.
  const counts = known.length > 0 ? isCode : isCudaSource;
  const around = known.filter(({ folder }) => file.startsWith(folder + path.sep));
  if (isCode(file)) {
    if (around.length === 0)
      return (cameOrWent && counts(file)) || entriesOf(path.dirname(file)).some(({ name }) => isCudaSource(name));
    return around.some(({ kind }) => kind === 'sources') || cameOrWent;
  }
  // A folder that is moved or deleted gives one event, for the folder and not for the files in it.
  if (!cameOrWent) return false;
  return isFolder(file)
    ? holds(file, (held) => counts(held) || describesProjects(held))
    : known.some((project) => project.file.startsWith(file + path.sep));
}

export function watchProjects(): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const searchSoon = (): void => {
    // A search that is under way is left to end, or a stream of changes would keep it from ever ending.
    timer ??= setTimeout(() => {
      timer = undefined;
      if (current) searchSoon();
      else startSearch();
    }, 200);
  };
  const notice = (uri: vscode.Uri, cameOrWent: boolean): void => {
    if (timer) return;
    const isReply = /\.cuda-build\/.*\/reply\/index-/.test(uri.path);
    const isHidden = vscode.workspace.asRelativePath(uri, false).split('/').some(isIgnoredName);
    if (isReply || (!isHidden && matters(uri.fsPath, cameOrWent))) searchSoon();
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => notice(uri, true)),
    watcher.onDidDelete((uri) => notice(uri, true)),
    watcher.onDidChange((uri) => {
      const edited = projects?.find(({ kind, file }) => kind === 'manifest' && file === uri.fsPath);
      if (!edited || current) return notice(uri, false);
      publish(allProjects().map((project) => (project === edited ? reloadProject(project) : project)));
    }),
    vscode.workspace.onDidChangeWorkspaceFolders(startSearch),
    {
      dispose: () => {
        clearTimeout(timer);
        current = undefined;
      },
    },
  );
}
