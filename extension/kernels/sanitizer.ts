import * as vscode from 'vscode';
import { sanitizerTools } from '../../server/analysis/choices';
import { sanitizeProgram, type SanitizeOptions } from '../../server/analysis/sanitize';
import { counted } from '../../server/analysis/words';
import { UserError } from '../../server/errors';
import type { Project } from '../../server/project/project';
import { projectId } from '../../server/project/reference';
import { onDidBuild, onDidClean } from '../build/service';
import { plainText } from '../platform/commands';
import { qualify } from '../platform/declarations';
import { createProblems } from '../platform/problems';
import { readSetting } from '../platform/settings';
import { scopeOf } from '../workspace/choices';
import { analyseInTerminal } from './analysis-task';
import { settings } from './contributions';
import { own } from './shared';

const problems = own(createProblems('CUDA sanitizer'));
// Findings are about the program that was run, and their lines about its sources.
own(onDidBuild(({ project, stepsRun }) => stepsRun > 0 && problems.set(projectId(project), [])));
own(onDidClean((project) => problems.set(projectId(project), [])));

function chosenFor(project: Project): Pick<SanitizeOptions, 'tools' | 'leaks'> {
  const scope = scopeOf(project);
  const tools = sanitizerTools.filter((tool) => readSetting(settings, 'sanitizer.tools', scope).includes(tool));
  if (tools.length === 0)
    throw new UserError(`The setting ${qualify('sanitizer.tools')} names none of ${sanitizerTools.join(', ')}.`);
  return { tools, leaks: readSetting(settings, 'sanitizer.leaks', scope) };
}

export function checkProject(project: Project): Promise<void> {
  const chosen = chosenFor(project);
  return analyseInTerminal(project, 'compute-sanitizer', 'check', async (build, options, tell) => {
    const { diagnostics, exitCode } = await sanitizeProgram(build, { ...options, ...chosen, tell });
    problems.set(projectId(project), diagnostics);
    const summary = `${project.name}: ${counted(diagnostics.length, 'finding')} by ${chosen.tools.join(', ')}.`;
    tell(summary);
    if (diagnostics.length > 0) await vscode.commands.executeCommand('workbench.actions.view.problems');
    else if (exitCode !== 0)
      void vscode.window.showWarningMessage(plainText(`${summary} But it ended with exit code ${exitCode}.`));
  });
}
