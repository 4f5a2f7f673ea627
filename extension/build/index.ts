import * as vscode from 'vscode';
import { taskType } from '../../server/export/cuda-tasks';
import { registerCommands } from '../platform/commands';
import { onProject } from '../workspace/active';
import { commands } from './contributions';
import { generateTasks } from './generate';
import { cancelBuilds, createBuildButton } from './progress';
import { showBuildProblems } from './service';
import { runInTerminal, taskProvider } from './tasks';

export function activateBuild(context: vscode.ExtensionContext): void {
  createBuildButton(context);
  context.subscriptions.push(showBuildProblems(), vscode.tasks.registerTaskProvider(taskType, taskProvider));
  registerCommands(context, commands, {
    buildSample: onProject((project) => runInTerminal(project, 'build')),
    rebuildSample: onProject((project) => runInTerminal(project, 'rebuild')),
    cleanSample: onProject((project) => runInTerminal(project, 'clean')),
    cancelBuild: cancelBuilds,
    generateTasks,
  });
}
