import fs from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { planCMake } from '../cmake/plan';
import { isCMakeCurrent, runCMake } from '../cmake/run';
import { cmakeStepLogs } from '../cmake/steps';
import type { Diagnostic } from '../diagnostic';
import { codeOf, messageOf, UserError } from '../errors';
import { isFile } from '../files';
import type { Project } from '../project/project';
import type { Toolchain } from '../toolchain/toolchain';
import { planBuild } from './plan';
import { finishedSteps, runPlan } from './runner';
import { createSession, type Session, type SessionOptions } from './session';
import { stageFiles } from './staging';
import type { BuildOptions, Disk, Plan, Refusal, Step } from './types';

export interface BuildResult {
  project: Project;
  status: 'built' | 'up-to-date' | 'skipped' | 'failed';
  reason?: string;
  /** Absolute. Absent for a library, and unless the build succeeded. */
  executable?: string;
  stepsRun: number;
  diagnostics: Diagnostic[];
  /** Absent if the project was refused before building. */
  plan?: Plan;
}

export interface BuildRequest {
  project: Project;
  toolchain: Toolchain;
  options: BuildOptions;
}

export const disk: Disk = { isFile, realPath: (file) => (fs.existsSync(file) ? fs.realpathSync.native(file) : file) };

/** The plan for this machine. */
export function planFor({ project, toolchain, options }: BuildRequest): Plan | Refusal {
  return project.cmake
    ? planCMake(project, project.cmake, toolchain, options)
    : planBuild(project, toolchain, options, disk);
}

/** Whether a build would run no tool. */
export async function isCurrent(plan: Plan): Promise<boolean> {
  const { cmake } = plan.project;
  return cmake ? isCMakeCurrent(plan, cmake) : finishedSteps(plan).size === plan.steps.length;
}

/** Each compile, and each link that succeeded last time, with the tool's whole output then. */
export function stepLogs(plan: Plan): { step: Step; log: string }[] {
  if (plan.project.cmake) return cmakeStepLogs(plan);
  return [...finishedSteps(plan)].map(([step, { log }]) => ({ step, log }));
}

export const succeeded = ({ status }: BuildResult): boolean => status === 'built' || status === 'up-to-date';

export function executableOf({ project, product }: Plan): string | undefined {
  const file = path.join(project.folder, product);
  // A CMake project that stands for all targets may turn out to have no program, or several.
  const isUnknown = project.cmake !== undefined && !project.cmake.target && !isFile(file);
  return project.type === 'exe' && !isUnknown ? file : undefined;
}

/** Builds in parallel across files and projects. Rejects only if cancelled, once every tool has ended. */
export async function buildProjects(
  requests: BuildRequest[],
  options: SessionOptions & { onResult?: (result: BuildResult) => void } = {},
): Promise<BuildResult[]> {
  const session = createSession(options);
  // Enough projects at a time to keep every processor busy, and few enough that each one finishes soon.
  const turn = pLimit(session.slot.concurrency + 1);
  const builds = requests.map((request) =>
    turn(async () => {
      session.signal.throwIfAborted();
      const result = await buildProject(request, session);
      options.onResult?.(result);
      return result;
    }),
  );
  await Promise.allSettled(builds);
  return Promise.all(builds);
}

async function buildProject(request: BuildRequest, session: Session): Promise<BuildResult> {
  const { project } = request;
  const first = planFor(request);
  if ('status' in first) return { project, ...first, stepsRun: 0 };
  try {
    const outcome = await (project.cmake ? runCMake(first, project.cmake, session) : runPlan(first, session));
    if ('status' in outcome) return { project, ...outcome, stepsRun: 1 };
    // Only now is it known where CMake has put the program, and what beside it.
    const plan = project.cmake ? planFor(request) : first;
    if ('status' in plan) return { project, ...plan, stepsRun: 0 };
    const { ok, stepsRun, diagnostics } = outcome;
    if (!ok) return { project, status: 'failed', reason: causeOf(project, diagnostics), stepsRun, diagnostics, plan };
    for (const text of stageFiles(plan)) session.onEvent({ project, kind: 'note', text });
    return {
      project,
      status: stepsRun > 0 ? 'built' : 'up-to-date',
      executable: executableOf(plan),
      stepsRun,
      diagnostics,
      plan,
    };
  } catch (error) {
    if (session.signal.aborted || !(error instanceof UserError || codeOf(error))) throw error;
    const message = `The build folder cannot be used. ${messageOf(error)}`;
    const diagnostic: Diagnostic = {
      file: project.file,
      line: 1,
      column: 1,
      severity: 'error',
      code: 'build-folder',
      message,
    };
    return { project, status: 'failed', reason: message, stepsRun: 0, diagnostics: [diagnostic], plan: first };
  }
}

function causeOf(project: Project, diagnostics: Diagnostic[]): string | undefined {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (!error || error.file === project.file) return error?.message;
  return `${path.relative(project.folder, error.file)}:${error.line}: ${error.message}`;
}
