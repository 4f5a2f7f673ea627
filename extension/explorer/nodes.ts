import path from 'node:path';
import * as vscode from 'vscode';
import { projectsIn, type Group } from '../../server/catalogue/groups';
import type { ProjectState } from '../../server/catalogue/state';
import { isInside, withSlashes } from '../../server/files';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { qualify } from '../platform/declarations';

interface Placed {
  /** The same after a refresh, so that the view keeps what is expanded and selected. */
  id: string;
  parent?: Node;
}

export type GroupNode = Placed & { kind: 'group'; group: Group; children: Node[] };
export type ProjectNode = Placed & { kind: 'project'; project: Project };
export type FileNode = Placed & { kind: 'file'; project: Project; file: string; isProduct?: boolean };
export type Node =
  | GroupNode
  | ProjectNode
  | FileNode
  | (Placed & { kind: 'reason'; project: Project; text: string })
  | (Placed & { kind: 'section'; label: keyof typeof sectionIcons; children: Node[] });

const sectionIcons = { Sources: 'code', Data: 'database', Outputs: 'output' };
const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

export function nodesOf({ groups, projects }: Group, prefix: string, parent?: Node): Node[] {
  const groupNodes = groups.map((group) => {
    const node: GroupNode = { kind: 'group', id: `${prefix} ${group.id}`, parent, group, children: [] };
    node.children = nodesOf(group, prefix, node);
    return node;
  });
  const base = parent?.id ?? prefix;
  return [
    ...groupNodes,
    ...projects.map((project): Node => ({ kind: 'project', id: `${base}\n${projectId(project)}`, parent, project })),
  ];
}

export function groupItem({ group }: GroupNode, isAlone: boolean): vscode.TreeItem {
  return {
    label: group.label,
    description: String(projectsIn(group).length),
    tooltip: group.folder,
    iconPath: new vscode.ThemeIcon(group.folder ? 'folder' : 'tag'),
    collapsibleState: isAlone ? Expanded : Collapsed,
    contextValue: 'group',
  };
}

const looks: Record<ProjectState['kind'], { text: string; icon: string; colour?: string }> = {
  unbuilt: { text: '', icon: 'circle-large-outline' },
  built: { text: 'built', icon: 'pass', colour: 'testing.iconPassed' },
  outdated: { text: 'changed since built', icon: 'history' },
  failed: { text: 'failed', icon: 'error', colour: 'testing.iconFailed' },
  unavailable: { text: 'cannot be built here', icon: 'circle-slash', colour: 'disabledForeground' },
};

export interface ProjectFacts {
  state: ProjectState;
  /** Given if the name alone does not tell which project it is. */
  place?: string;
  role?: 'active' | 'pinned';
}

export function projectItem({ project }: ProjectNode, { state, place, role }: ProjectFacts): vscode.TreeItem {
  const { name, about, type, folder } = project;
  const { text, icon, colour } = looks[state.kind];
  const description = [role, text, place].filter(Boolean).join(' · ');
  return {
    label: name,
    description,
    tooltip: [about.title, about.description, folder, state.reason].filter(Boolean).join('\n\n'),
    iconPath: new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined),
    collapsibleState: Collapsed,
    contextValue: `project ${type === 'exe' ? 'program' : 'library'} ${role === 'pinned' ? role : 'unpinned'}`,
    accessibilityInformation: { label: [name, description].filter(Boolean).join(', ') },
  };
}

function fileItem(node: FileNode): vscode.TreeItem {
  const { project, file, isProduct } = node;
  const uri = vscode.Uri.file(file);
  const place = withSlashes(path.relative(project.folder, path.dirname(file)));
  return {
    resourceUri: uri,
    description: isProduct && isInside(project.folder, file) ? path.basename(place) : place,
    iconPath: isProduct ? new vscode.ThemeIcon('file-binary') : vscode.ThemeIcon.File,
    collapsibleState: None,
    contextValue: 'file',
    command: isProduct ? undefined : { command: 'vscode.open', title: 'Open', arguments: [uri] },
  };
}

/** The item for anything below a project. */
export function contentItem(node: Exclude<Node, GroupNode | ProjectNode>): vscode.TreeItem {
  if (node.kind === 'file') return fileItem(node);
  if (node.kind === 'section') {
    return {
      label: node.label,
      description: String(node.children.length),
      iconPath: new vscode.ThemeIcon(sectionIcons[node.label]),
      collapsibleState: node.label === 'Data' ? Collapsed : Expanded,
    };
  }
  return {
    label: node.text.replaceAll('\n', ' '),
    tooltip: node.text,
    iconPath: new vscode.ThemeIcon('info'),
    command: { command: qualify('showSampleDetails'), title: 'Show Details', arguments: [node] },
  };
}
