import type * as vscode from 'vscode';
import { UserError } from '../../server/errors';
import type { TestCase } from '../../server/testing/cases';
import type { TestResult } from '../../server/testing/run';
import { verdictOn } from '../../server/testing/verdict';
import { debugProject } from '../debug/starting';

/** There is no time limit, and the program's output goes to the debugger. */
export async function debugTest(test: TestCase, testRun: vscode.TestRun, signal?: AbortSignal): Promise<TestResult> {
  const start = performance.now();
  const started = await debugProject(test.project, { args: test.args, signal, testRun });
  const exitCode = await started?.ended;
  signal?.throwIfAborted();
  if (exitCode === undefined) throw new UserError(started ? 'Stopped in the debugger.' : 'The debugger did not start.');
  const { status, reason } = verdictOn({ code: exitCode, output: '' });
  return {
    ...test,
    status,
    reason: status === 'skipped' ? 'The program waived the test.' : reason,
    exitCode,
    output: '',
    seconds: (performance.now() - start) / 1000,
    images: [],
  };
}
