import * as vscode from 'vscode';
import type { Diagnostic } from '../../server/diagnostic';
import { imageFindings, type ImageFinding } from '../../server/testing/images';
import type { TestResult } from '../../server/testing/run';
import { settings as imageSettings } from '../images/contributions';
import { qualify } from '../platform/declarations';
import { readSetting } from '../platform/settings';
import { scopeOf } from '../workspace/choices';
import { showSkipReason } from './items';

/** The run's terminal has the start of a longer output. */
const shownCharacters = 20_000;

export const forTerminal = (text: string): string => text.replace(/\r?\n/g, '\r\n');

function located({ file, line, column, message }: Diagnostic): vscode.TestMessage {
  const location = new vscode.Location(vscode.Uri.file(file), new vscode.Position(line - 1, column - 1));
  return Object.assign(new vscode.TestMessage(message), { location });
}

function comparison({ file, reference, text }: ImageFinding): vscode.TestMessage {
  const command = qualify('compareTestImages');
  const args = encodeURIComponent(JSON.stringify([file, reference]));
  const markdown = new vscode.MarkdownString()
    .appendText(text)
    .appendMarkdown(`\n\n[Compare the images](<command:${command}?${args}>)`);
  markdown.isTrusted = { enabledCommands: [command] };
  return new vscode.TestMessage(markdown);
}

export function report(run: vscode.TestRun, item: vscode.TestItem, result: TestResult): void {
  const { status, reason = '', output, seconds, findings = [] } = result;
  if (reason) run.appendOutput(forTerminal(`${status}: ${reason}\n`), undefined, item);
  showSkipReason(item, status === 'skipped' ? reason : undefined);
  if (status === 'passed') return run.passed(item, seconds * 1000);
  if (status === 'skipped') return run.skipped(item);
  const tail = output.length > shownCharacters ? `…${output.slice(-shownCharacters)}` : output;
  const summary = new vscode.TestMessage(`${reason}\n\n${tail}`.trimEnd());
  run.failed(item, [...findings.map(located), summary, ...imageFindings(result).map(comparison)], seconds * 1000);
}

/** Opens a failed test's image beside its reference, as a plain run would. */
export async function showFailedImages({ project, images }: TestResult): Promise<void> {
  const compared = images.find(({ reference }) => reference);
  if (compared && readSetting(imageSettings, 'images.showAfterRun', scopeOf(project)))
    await vscode.commands.executeCommand(qualify('compareTestImages'), compared.file, compared.reference);
}
