import pLimit from 'p-limit';
import { succeeded, type BuildResult } from '../build/build';
import { formatDiagnostic } from '../diagnostic';
import { UserError } from '../errors';
import { trackOutputs } from '../outputs/images';
import type { Output } from '../outputs/pairing';
import { execute } from '../process/execute';
import { explainRunFailure, programOf, type RunOptions } from '../run/program';
import type { TestCase } from './cases';
import { verdictOn, type Verdict } from './verdict';

export interface TestResult extends TestCase, Verdict {
  /** The program's, or else the build's errors. */
  output: string;
  seconds: number;
  /** Absent if the program did not run to its end. */
  exitCode?: number;
  /** The images that the run wrote. */
  images: Output[];
}

export interface TestOptions extends Omit<RunOptions, 'args'> {
  /** 0 is no limit. */
  timeoutSeconds: number;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export const defaultTimeoutSeconds = 300;
const longestDelay = 2 ** 31 - 1;

/** The result of a test whose program could not be built. */
export function notBuilt(test: TestCase, { status, reason, diagnostics }: BuildResult): TestResult {
  if (status === 'skipped') return notRun(test, { status, reason });
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const verdict: Verdict = { status: 'failed', reason: `The build failed. ${reason ?? ''}`.trimEnd() };
  return { ...notRun(test, verdict), output: errors.map(formatDiagnostic).join('\n') };
}

function notRun(test: TestCase, verdict: Verdict): TestResult {
  return { ...test, ...verdict, output: '', seconds: 0, images: [] };
}

/** Rejects only if cancelled, once the program has ended. */
export async function runTest(test: TestCase, build: BuildResult, options: TestOptions): Promise<TestResult> {
  options.signal?.throwIfAborted();
  if (!succeeded(build)) return notBuilt(test, build);
  try {
    return await runProgram(test, build, options);
  } catch (error) {
    if (options.signal?.aborted || !(error instanceof UserError)) throw error;
    return notRun(test, { status: 'skipped', reason: error.message });
  }
}

async function runProgram(test: TestCase, build: BuildResult, options: TestOptions): Promise<TestResult> {
  const { timeoutSeconds, signal, onOutput, env, launcher = [] } = options;
  const program = programOf(build, { args: test.args, env, launcher });
  const writtenImages = trackOutputs(test.project, test.args);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = timeoutSeconds > 0 ? setTimeout(abort, Math.min(timeoutSeconds * 1000, longestDelay)) : undefined;
  signal?.addEventListener('abort', abort);
  const start = performance.now();
  const execution = await execute(program, { signal: stop.signal, onOutput });
  const seconds = (performance.now() - start) / 1000;
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  signal?.throwIfAborted();

  const result = { ...test, output: execution.output, seconds, images: writtenImages() };
  if (stop.signal.aborted) return { ...result, status: 'failed', reason: `Timed out after ${timeoutSeconds} s.` };
  const { status, reason } = verdictOn(execution);
  // A launcher may have run the program on another machine.
  const explanation = status === 'failed' && launcher.length === 0 && build.plan && explainRunFailure(build.plan);
  return { ...result, status, reason: explanation ? `${reason}\n${explanation}` : reason, exitCode: execution.code };
}

export type TestQueue = <Result>(test: TestCase, run: () => Promise<Result>) => Promise<Result>;

/** Runs `parallel` tests at once, but one at a time in any one folder, since they may write the same files. */
export function createTestQueue(parallel: number): TestQueue {
  const slot = pLimit(parallel);
  const folders = new Map<string, ReturnType<typeof pLimit>>();
  return ({ project: { folder } }, run) => {
    const inFolder = folders.get(folder) ?? pLimit(1);
    folders.set(folder, inFolder);
    return inFolder(() => slot(run));
  };
}
