import * as vscode from 'vscode';
import { checkSetup, type SetupItem } from '../../server/toolchain/setup';
import { registerCommands } from '../platform/commands';
import { requireTrust } from '../platform/trust';
import { activeProject } from '../workspace/active';
import { forgetToolchains, scopeOf, toolchainFor } from '../workspace/choices';
import { commands } from './contributions';

const report = vscode.Uri.from({ scheme: 'cuda-setup', path: '/CUDA Setup' });
const marks = { ok: '✅', warning: '⚠️', error: '❌' };

function toMarkdown(items: SetupItem[]): string {
  const cell = (text = ''): string => text.replace(/[\\`*_[\]<>|&!$~]/g, '\\$&');
  const rows = items.map(
    ({ state, topic, detail, cure }) => `| ${marks[state]} | **${cell(topic)}** | ${cell(detail)} | ${cell(cure)} |`,
  );
  return ['# CUDA Setup', '', '| | | Found | What to do |', '|-|-|-|-|', ...rows].join('\n');
}

export function activateSetup(context: vscode.ExtensionContext): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const provideTextDocumentContent = async (): Promise<string> =>
    toMarkdown(await checkSetup(await toolchainFor(scopeOf(activeProject()))));
  context.subscriptions.push(
    changed,
    vscode.workspace.registerTextDocumentContentProvider(report.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent,
    }),
  );
  registerCommands(context, commands, {
    checkSetup: async () => {
      requireTrust('check the CUDA set-up');
      forgetToolchains();
      changed.fire(report);
      await vscode.commands.executeCommand('markdown.showPreview', report);
    },
  });
}
