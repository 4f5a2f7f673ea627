import path from 'node:path';
import { isCurrent, planFor, type BuildRequest } from '../build/build';
import { finishedSteps } from '../build/runner';
import type { HeaderStamps } from '../build/state';
import { isFile } from '../files';

export interface ProjectState {
  /** `outdated`: built, and changed since. `unavailable`: this machine cannot build it. */
  kind: 'unbuilt' | 'built' | 'outdated' | 'failed' | 'unavailable';
  reason?: string;
  /** The program or library, if it exists. */
  product?: string;
}

/** What the files on disk say about a project's build. */
export async function stateOf(request: BuildRequest, headerStamps?: HeaderStamps): Promise<ProjectState> {
  const plan = planFor(request);
  if ('status' in plan) return { kind: plan.status === 'skipped' ? 'unavailable' : 'failed', reason: plan.reason };
  const product = path.resolve(plan.project.folder, plan.product);
  if (!isFile(product)) return { kind: 'unbuilt' };
  const isBuilt = plan.project.cmake
    ? await isCurrent(plan)
    : finishedSteps(plan, headerStamps).size === plan.steps.length;
  return { kind: isBuilt ? 'built' : 'outdated', product };
}
