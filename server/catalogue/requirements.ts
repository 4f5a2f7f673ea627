import { dependencyFacts } from '../../schemas/dependencies';
import { planFor, type BuildRequest } from '../build/build';
import { describeLimits, describeTargets, isAllowed } from '../build/targets';
import { appliesTo } from '../project/platform';
import type { Project } from '../project/project';

export interface Requirement {
  topic: string;
  needs: string;
  /** What this machine has, or what to do. */
  found: string;
  /** Absent if it cannot be told without running the program. */
  met?: boolean;
}

function platform({ project: { environments }, toolchain: { target } }: BuildRequest): Requirement {
  const names = environments.map(({ platform, arch }) => [platform, arch].filter(Boolean).join(' '));
  return {
    topic: 'Platform',
    needs: names.join(', ') || 'any',
    found: `${target.os} ${target.arch}`,
    met: environments.length === 0 || environments.some((environment) => appliesTo(environment, target)),
  };
}

function toolkit({ project, toolchain: { toolkit, gap } }: BuildRequest): Requirement {
  const limits = project.architectureLimits;
  return {
    topic: 'Toolkit',
    needs: `nvcc for ${describeLimits(limits)}`,
    found: gap ?? `CUDA ${toolkit?.version} in ${toolkit?.root}`,
    met: !gap && toolkit?.architectures.some((architecture) => isAllowed(architecture, limits)),
  };
}

function gpu({ project: { architectureLimits, gpusNeeded = 1 }, toolchain: { gpus } }: BuildRequest): Requirement {
  return {
    topic: 'GPU',
    needs: `${gpusNeeded > 1 ? `${gpusNeeded} of ` : ''}${describeLimits(architectureLimits)}`,
    found:
      gpus.map(({ name, architecture }) => `${name} (${architecture})`).join(', ') || 'none; only running needs one',
    met: gpus.filter(({ architecture }) => isAllowed(architecture, architectureLimits)).length >= gpusNeeded,
  };
}

/** Asks the planner about a project that needs this one thing, so that the page and the build cannot disagree. */
function installed(request: BuildRequest, only: Partial<Project>): Pick<Requirement, 'found' | 'met'> {
  const architectureLimits = { include: [], exclude: [] };
  const bare = { cmake: undefined, errors: [], environments: [], flags: [], libraries: [], dependencies: [] };
  const project = { ...request.project, ...bare, architectureLimits, ...only };
  const plan = planFor({ ...request, project, options: { ...request.options, architectures: 'auto' } });
  if (!('status' in plan)) return { found: 'nothing is missing', met: true };
  return plan.status === 'skipped' && !request.toolchain.gap
    ? { found: plan.reason, met: false }
    : { found: 'not known' };
}

function dependencies(request: BuildRequest): Requirement[] {
  const { project, toolchain } = request;
  const needed = project.dependencies.filter((entry) => appliesTo(entry, toolchain.target));
  const libraries = project.libraries.filter((entry) => appliesTo(entry, toolchain.target));
  const rows = needed.map((entry): Requirement => {
    const facts = dependencyFacts(entry.value);
    const state =
      (facts?.libraries ?? facts?.headersOf) ? installed(request, { dependencies: [entry] }) : { found: 'not checked' };
    return { topic: entry.value, needs: facts?.description ?? entry.value, ...state };
  });
  if (libraries.length === 0) return rows;
  const needs = libraries.map(({ value }) => value).join(', ');
  return [...rows, { topic: 'Libraries', needs, ...installed(request, { libraries }) }];
}

/** What a project needs, against this machine, and the planner's verdict on the whole. */
export function requirementsOf(request: BuildRequest): { verdict: string; canBuild: boolean; rows: Requirement[] } {
  const plan = planFor(request);
  const rows = [platform(request), toolkit(request), gpu(request), ...dependencies(request)];
  if ('status' in plan) return { verdict: `It cannot be built here. ${plan.reason}`, canBuild: false, rows };
  return {
    verdict: `Ready to build for ${describeTargets(plan.targets)}.`,
    canBuild: true,
    rows,
  };
}
