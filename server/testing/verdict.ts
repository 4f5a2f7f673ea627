import { stripVTControlCharacters } from 'node:util';
import { signalOf, type Execution } from '../process/execute';

export interface Verdict {
  status: 'passed' | 'failed' | 'skipped';
  reason?: string;
}

/** The samples' convention for "this machine cannot run me". */
const waivedCode = 2;

const soundsLikeWaiver = /\b(requires?|required|needs?|not|no|cannot|unsupported|insufficient|only)\b/i;
const statesError = /^(fatal )?error\b|: (fatal )?error\b|CUDA error|Assertion|what\(\)/i;
const soundsLikeFailure = /error|fail|cannot|could not|unable|not found|assert|exception|differ|mismatch/i;

/**
 * The line that gives the cause, by the first clue that any line has. It need not be the last: a farewell may follow it, and what went to a buffered
 * standard output arrives after what went to standard error.
 */
function causeIn(output: string, ...clues: RegExp[]): string | undefined {
  const lines = stripVTControlCharacters(output)
    .split(/[\r\n]+/)
    .map((line) => line.trim().slice(0, 300))
    .filter(Boolean);
  return clues.map((clue) => lines.findLast((line) => clue.test(line))).find(Boolean) ?? lines.at(-1);
}

function endingOf(code: number): string {
  const signal = signalOf(code);
  return signal ? `Ended by ${signal}` : `Exit code ${code}`;
}

export function verdictOn({ code, output }: Execution): Verdict {
  if (code === 0) return { status: 'passed' };
  if (code === waivedCode) {
    return {
      status: 'skipped',
      reason: causeIn(output, soundsLikeWaiver) ?? 'The program waived the test (exit code 2) and gave no reason.',
    };
  }
  const cause = causeIn(output, statesError, soundsLikeFailure);
  return { status: 'failed', reason: cause ? `${endingOf(code)}: ${cause}` : `${endingOf(code)}.` };
}
