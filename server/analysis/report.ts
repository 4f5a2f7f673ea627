/** The figures of a project's last build, kept beside its objects so that the next can be compared with them. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stepLogs } from '../build/build';
import type { Plan } from '../build/types';
import { readCache, replaceFile, stampOf, statOf } from '../files';
import { collectKernels, identityOf, type Collected } from './collect';
import { figuresOf, isKernel, type DeviceFunction } from './kernel';
import { sourceOf } from './source/unit';

export interface KernelReport extends Collected {
  format: number;
  /** The state of the product, and of each source's object. */
  stamp: string;
  objects: Record<string, string>;
  /** When the product was written, in milliseconds. */
  builtAt: number;
}

/** Raise it when reports change in form or meaning; older ones are then ignored. */
const format = 1;

export const analysisFile = ({ project, workFolder }: Plan, name: string): string =>
  path.resolve(project.folder, workFolder, name);

export function savedReport(plan: Plan): KernelReport | undefined {
  const saved = readCache<KernelReport>(analysisFile(plan, 'kernels.json'));
  return saved?.format === format ? (saved as KernelReport) : undefined;
}

/** The figures of the product as it lies on the disk. Undefined if there is none, or its sources have changed unseen. */
export async function currentReport(plan: Plan): Promise<KernelReport | undefined> {
  const { folder } = plan.project;
  const product = path.resolve(folder, plan.product);
  const builtAt = statOf(product)?.mtimeMs;
  if (builtAt === undefined) return undefined;
  const stamp = stampOf(product);
  const saved = savedReport(plan);
  if (saved?.stamp === stamp) return saved;

  const logs = stepLogs(plan);
  const compiles = logs.map(({ step }) => step).filter(({ kind }) => kind === 'compile');
  if (plan.steps.some((step) => step.kind === 'compile' && !compiles.includes(step))) return undefined;
  const objects = Object.fromEntries(
    compiles.map((step) => [sourceOf(plan, step), stampOf(path.resolve(folder, step.output))]),
  );
  const report = { format, stamp, objects, builtAt, ...(await collectKernels(plan, logs)) };
  // Another caller may have got here first, and its report is no "build before".
  const latest = savedReport(plan);
  if (latest?.stamp === stamp) return latest;
  if (latest) compare(report, latest);
  if (stampOf(product) === stamp) replaceFile(analysisFile(plan, 'kernels.json'), JSON.stringify(report));
  return report;
}

function compare(report: KernelReport, before: KernelReport): void {
  const earlier = new Map([...before.kernels, ...before.functions].map((item) => [identityOf(item), item]));
  const wasBuiltFor = (item: DeviceFunction): boolean =>
    !isKernel(item) || before.kernels.length === 0 || before.kernels.some(({ arch }) => arch === item.arch);
  for (const item of [...report.kernels, ...report.functions]) {
    const old = earlier.get(identityOf(item));
    const isUntouched = report.objects[item.source] === before.objects[item.source];
    if (!old) item.previous = wasBuiltFor(item) ? { spillBytes: 0 } : undefined;
    // A build of other files must not wipe out what this one's last build showed.
    else
      item.previous = isUntouched && isDeepStrictEqual(figuresOf(item), figuresOf(old)) ? old.previous : figuresOf(old);
  }
}
