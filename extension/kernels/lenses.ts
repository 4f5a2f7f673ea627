import * as vscode from 'vscode';
import { groupBy, isKernel, worstFirst, type DeviceFunction, type Kernel } from '../../server/analysis/kernel';
import { findFunction } from '../../server/analysis/source/definitions';
import { outlineOf } from '../../server/analysis/source/outline';
import { parseSignature } from '../../server/analysis/symbols';
import { counted, describeKernel, describeProfile, describeSpills, shortened } from '../../server/analysis/words';
import { statOf } from '../../server/files';
import { qualify } from '../platform/declarations';
import { readSetting } from '../platform/settings';
import { settings } from './contributions';
import { figuresFor, type ProjectFigures } from './figures';

const isEdited = (document: vscode.TextDocument, { report }: ProjectFigures): boolean =>
  document.isDirty || (statOf(document.uri.fsPath)?.mtimeMs ?? 0) > report.builtAt;

/** A document's functions by their 1-based line as it is now, which edits since the build may have moved. */
export function functionsByLine(document: vscode.TextDocument, figures: ProjectFigures): Map<number, DeviceFunction[]> {
  const file = document.uri.fsPath;
  const { kernels, functions } = figures.report;
  const items = [...kernels, ...functions].filter((item) => item.file === file);
  if (!isEdited(document, figures)) return groupBy(items, ({ line }) => line);
  const unit = { outlines: [outlineOf(file, document.getText())], defines: new Map<string, string>() };
  const lines = groupBy(items, (item) => {
    if (!item.located) return item.line;
    const found = findFunction(parseSignature(item.signature), unit, isKernel(item) ? '__global__' : '__device__');
    return found?.outline.place(found.offset).line ?? 0;
  });
  lines.delete(0);
  return lines;
}

export async function lensesOf(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
  const figures = readSetting(settings, 'kernels.codeLens', document.uri) && (await figuresFor(document.uri.fsPath));
  if (!figures) return [];
  const stale = isEdited(document, figures) ? ' · edited since' : '';
  return [...functionsByLine(document, figures)].flatMap(([line, items]) => {
    const kernels = items.filter(isKernel).sort(worstFirst);
    const range = new vscode.Range(line - 1, 0, line - 1, 0);
    const commands =
      kernels.length > 0
        ? [resourceCommand(kernels, stale, [document.uri, line]), profileCommand(kernels, figures)]
        : items.slice(0, 1).map((item) => ({ title: describeSpills(item) + stale, command: '' }));
    // A narrow editor has room for one, so the later news comes first.
    if (figures.profile?.build === figures.report.stamp) commands.reverse();
    return commands.flatMap((command) => (command ? [new vscode.CodeLens(range, command)] : []));
  });
}

const listedVariants = 12;

function resourceCommand(kernels: Kernel[], stale: string, place: unknown[]): vscode.Command | undefined {
  const [worst] = kernels;
  if (!worst) return undefined;
  const origin = worst.located ? '' : `${counted(kernels.length, 'kernel')} of libraries or macros: `;
  const several = kernels.length > 1 ? ` · worst of ${kernels.length}` : '';
  const variants = kernels
    .slice(0, listedVariants)
    .map((kernel) => `${shortened(kernel.name)}: ${describeKernel(kernel)}`);
  return {
    title: origin + describeKernel(worst) + several + stale,
    tooltip: [...variants, 'Click to plot occupancy.'].join('\n'),
    command: qualify('showOccupancy'),
    arguments: place,
  };
}

function profileCommand(kernels: Kernel[], { plan, report, profile }: ProjectFigures): vscode.Command | undefined {
  const longest = profile?.kernels.find((measured) =>
    kernels.some(({ signature, file }) => signature === measured.signature && file === measured.file),
  );
  if (!longest) return undefined;
  return {
    title: `${profile?.build === report.stamp ? 'Measured' : 'Measured on an earlier build'}: ${describeProfile(longest)}`,
    tooltip: `${shortened(longest.name)}, mean of ${longest.launches}. Click for all kernels.`,
    command: qualify('showProfile'),
    arguments: [plan.project],
  };
}
