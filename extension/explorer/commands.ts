import * as vscode from 'vscode';
import { summarize } from '../../server/build/transcript';
import { primaryFileOf } from '../../server/catalogue/files';
import { groupings, projectsIn } from '../../server/catalogue/groups';
import { UserError } from '../../server/errors';
import type { Project } from '../../server/project/project';
import { build } from '../build/service';
import { runTask } from '../platform/tasks';
import { jobTerminal } from '../platform/terminal';
import { requireTrust } from '../platform/trust';
import { recall, remember } from '../workspace/memory';
import { searchedProjects } from '../workspace/projects';
import type { GroupNode } from './nodes';

export async function pickGrouping(): Promise<void> {
  const current = recall('grouping') ?? 'folder';
  const choices = groupings.map((grouping) => ({
    grouping,
    label: { folder: 'Folder', scope: 'Scope', concept: 'Concept' }[grouping],
    iconPath: new vscode.ThemeIcon(grouping === current ? 'check' : 'blank'),
  }));
  const picked = await vscode.window.showQuickPick(choices, { title: 'Group Samples By' });
  if (picked) remember('grouping', '', picked.grouping);
}

export async function openSample(project: Project): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(primaryFileOf(project)));
}

/** Builds a group's projects, or all of them, in one terminal. */
export async function buildSamples(node?: GroupNode): Promise<void> {
  requireTrust('build');
  const group = node?.group;
  const projects = group ? projectsIn(group) : await searchedProjects();
  if (projects.length === 0) throw new UserError('There is no CUDA project here.');
  const terminal = (): vscode.Pseudoterminal =>
    jobTerminal(async (job) => {
      const results = await build(projects, {}, job);
      job.write(`\n${summarize(results)}`);
      return Number(results.some(({ status }) => status === 'failed'));
    });
  const execution = new vscode.CustomExecution(() => Promise.resolve(terminal()));
  const name = `build ${group?.label ?? 'all'}`;
  const task = new vscode.Task(
    { type: 'process', id: `build ${node?.id}` },
    vscode.TaskScope.Workspace,
    name,
    'cuda',
    execution,
    [],
  );
  task.presentationOptions = { clear: true, showReuseMessage: false, echo: false };
  await runTask(task, 'await');
}
