import type { BuildResult } from '../build/build';
import type { Diagnostic } from '../diagnostic';
import type { TestCase } from '../testing/cases';
import type { TestOptions, TestResult } from '../testing/run';
import { verdictOn } from '../testing/verdict';
import { sanitizeProgram, type SanitizeOptions } from './sanitize';
import { counted } from './words';

const keptCharacters = 1 << 20;
const longestDelay = 2 ** 31 - 1;

/** A test fails on a finding, whatever its exit code. Its time limit counts once for each tool. */
export async function sanitizeTest(
  test: TestCase,
  build: BuildResult,
  options: TestOptions & Pick<SanitizeOptions, 'tools' | 'leaks'>,
): Promise<TestResult & { findings: Diagnostic[] }> {
  const limit = options.timeoutSeconds * options.tools.length;
  const timeout = limit > 0 ? AbortSignal.timeout(Math.min(Math.ceil(limit * 1000), longestDelay)) : undefined;
  const signal = AbortSignal.any([options.signal ?? [], timeout ?? []].flat());
  let output = '';
  const onOutput = (text: string): void => {
    output = (output + text).slice(-keptCharacters);
    options.onOutput?.(text);
  };
  const tell = (line: string): void => onOutput(`${line}\n`);
  const start = performance.now();
  const run = await sanitizeProgram(build, { ...options, args: test.args, signal, onOutput, tell }).catch(
    (error: unknown) => {
      if (options.signal?.aborted || !timeout?.aborted) throw error;
    },
  );
  const findings = run?.diagnostics ?? [];
  const result = { ...test, output, findings, seconds: (performance.now() - start) / 1000, images: [] };
  if (!run) return { ...result, status: 'failed', reason: `Timed out after ${limit} s.` };
  if (findings.length > 0) return { ...result, status: 'failed', reason: `${counted(findings.length, 'finding')}.` };
  return { ...result, ...verdictOn({ code: run.exitCode, output }), exitCode: run.exitCode };
}
