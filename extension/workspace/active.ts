import * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import { findProjects } from '../../server/project/find';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { recall, remember } from './memory';
import { allProjects, localFolders, projectContaining } from './projects';

/** What a command may be given: by a lens, a menu, a view or another feature. */
export type ProjectArgument = Project | { project: Project } | vscode.Uri | string;

/** The project that commands act on: the one last chosen or edited, or the only one. */
export function activeProject(): Project | undefined {
  const projects = allProjects();
  const id = recall('activeProject');
  return projects.length === 1 ? projects[0] : projects.find((project) => projectId(project) === id);
}

export function setActiveProject(project: Project): void {
  remember('activeProject', '', projectId(project));
}

export function followEditor(editor: vscode.TextEditor | undefined): void {
  const project = editor?.document.uri.scheme === 'file' && projectContaining(editor.document.uri.fsPath);
  if (project) setActiveProject(project);
}

export async function pickProject(): Promise<Project | undefined> {
  const projects = allProjects();
  if (projects.length === 0)
    throw new UserError('There is no CUDA project here. Open a folder that has a NsightEclipse.xml in or below it.');
  const active = activeProject();
  const items = projects
    .map((project) => ({
      project,
      label: project.name,
      description: vscode.workspace.asRelativePath(project.folder),
      detail: project.about.title,
    }))
    .sort((a, b) => Number(b.project === active) - Number(a.project === active));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Select Sample',
    matchOnDescription: true,
    matchOnDetail: true,
  });
  if (picked) setActiveProject(picked.project);
  return picked?.project;
}

/** The project that a command was given, or the active one, or one that the user picks. Undefined if they decline. */
export async function projectFor(argument?: ProjectArgument): Promise<Project | undefined> {
  if (typeof argument === 'object' && !(argument instanceof vscode.Uri))
    return 'project' in argument ? argument.project : argument;
  const file = argument && (typeof argument === 'string' ? vscode.Uri.parse(argument) : argument).fsPath;
  if (file) return projectContaining(file) ?? findProjects(file)[0] ?? pickProject();
  const edited = vscode.window.activeTextEditor?.document.uri;
  // A file opened on its own has a project that no workspace folder holds.
  const outside = edited?.scheme === 'file' && allProjects().length === 0 ? findProjects(edited.fsPath)[0] : undefined;
  return activeProject() ?? outside ?? pickProject();
}

/** The only workspace folder, or one that the user picks. */
export async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const folders = localFolders();
  if (folders.length === 0) throw new UserError('Open a folder first.');
  return folders.length === 1 ? folders[0] : vscode.window.showWorkspaceFolderPick();
}

/** Makes a command's handler of something that is done to a project. */
export function onProject(act: (project: Project) => Promise<unknown>): (argument?: ProjectArgument) => Promise<void> {
  return async (argument) => {
    const project = await projectFor(argument);
    if (project) await act(project);
  };
}
