import * as vscode from 'vscode';
import { debugType } from '../../server/debugging/protocol';
import { registerCommands } from '../platform/commands';
import { createStatusItem } from '../platform/status';
import { onProject } from '../workspace/active';
import { showWithProjects } from '../workspace/status';
import { commands, threadsView } from './contributions';
import { breakInThread, changeFocus, showFocusInStatusBar } from './focus';
import { followSessions } from './sessions';
import { attachToProcess, debugProject, generateLaunchFile, openCoreDump, pickProcess } from './starting';
import { adapterFactory, configurationProvider, projectConfigurations } from './configurations';
import { createThreadsView } from './threads';
import type { ExpressionArgument } from './expression';

export function activateDebug(context: vscode.ExtensionContext): void {
  const button = createStatusItem(context, 'debug', 'Debug Sample', 'debugSample');
  button.text = '$(debug-alt) Debug';
  showWithProjects(button);
  const { Dynamic } = vscode.DebugConfigurationProviderTriggerKind;
  context.subscriptions.push(
    followSessions(),
    showFocusInStatusBar(context),
    createThreadsView(context, threadsView),
    vscode.debug.registerDebugConfigurationProvider(debugType, configurationProvider),
    vscode.debug.registerDebugConfigurationProvider(debugType, projectConfigurations, Dynamic),
    vscode.debug.registerDebugAdapterDescriptorFactory(debugType, adapterFactory),
  );
  registerCommands(context, commands, {
    debugSample: onProject(debugProject),
    generateLaunch: generateLaunchFile,
    attachToProcess,
    openCoreDump,
    pickProcess,
    changeFocus,
    breakInThread,
    evaluateAcrossWarp: async (argument?: ExpressionArgument) =>
      (await import('./warp')).evaluateAcrossWarp(context, argument),
    viewAsImage: async (argument?: ExpressionArgument) => (await import('./buffers')).viewAsImage(context, argument),
    viewAsTable: async (argument?: ExpressionArgument) => (await import('./buffers')).viewAsTable(context, argument),
  });
}
