import { join } from 'shlex';
import * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { splitWords } from '../../server/project/words';
import type { RunOptions } from '../../server/run/program';
import { askText } from '../platform/input';
import { runLauncherFor, scopeOf } from '../workspace/choices';
import { recall, remember } from '../workspace/memory';

function parseEnvironment(text: string): Record<string, string> {
  return Object.fromEntries(
    splitWords(text).map((word) => {
      const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
      if (!name) throw new UserError(`"${word}" is not NAME=value.`);
      return [name, value];
    }),
  );
}

/** The arguments and environment remembered for a project, and its folder's launcher. */
export function runOptionsFor(project: Project): Required<RunOptions> {
  const id = projectId(project);
  return {
    args: splitWords(recall('runArguments', id) ?? ''),
    env: parseEnvironment(recall('runEnvironment', id) ?? ''),
    launcher: runLauncherFor(scopeOf(project)),
  };
}

export async function askRunArguments(project: Project): Promise<void> {
  const id = projectId(project);
  const title = `Arguments of ${project.name}`;
  const current = recall('runArguments', id) ?? '';
  const presets = project.tests
    .filter((args) => args.length > 0)
    .map((args) => ({ label: join(args), description: 'from the tests', value: join(args) }));
  const typed = { label: 'Type arguments…', description: current, value: current };
  const start = presets.length > 0 ? await vscode.window.showQuickPick([typed, ...presets], { title }) : typed;
  const text =
    start === typed
      ? await askText({ title, prompt: 'Quote as in a shell. Nothing is expanded.', value: current }, splitWords)
      : start?.value;
  if (text !== undefined) remember('runArguments', id, text);
}

export async function askRunEnvironment(project: Project): Promise<void> {
  const id = projectId(project);
  const options = {
    title: `Environment of ${project.name}`,
    prompt: 'NAME=value, separated by spaces',
    placeHolder: 'CUDA_VISIBLE_DEVICES=1',
    value: recall('runEnvironment', id),
  };
  const text = await askText(options, parseEnvironment);
  if (text !== undefined) remember('runEnvironment', id, text);
}
