import { join } from 'shlex';
import { formatDiagnostic } from '../diagnostic';
import type { Project } from '../project/project';
import type { BuildResult } from './build';
import type { BuildEvent } from './session';

export interface Transcript {
  onEvent: (event: BuildEvent) => void;
  onResult: (result: BuildResult) => void;
}

export interface TranscriptOptions {
  /** Name the project on each line. */
  several?: boolean;
  /** Show the commands. */
  verbose?: boolean;
  colour?: boolean;
}

const colours = { dim: 2, red: 31, green: 32, yellow: 33 };

/** Tells a build as lines of text, for the command line and the task terminal alike. */
export function createTranscript(
  write: (line: string) => void,
  { several, verbose, colour }: TranscriptOptions,
): Transcript {
  const paint = (name: keyof typeof colours, text: string): string =>
    colour ? `\x1b[${colours[name]}m${text}\x1b[0m` : text;
  const began = new Map<Project, number>();
  const start = performance.now();
  const said = new Set<string>();
  const onEvent = (event: BuildEvent): void => {
    const { project } = event;
    switch (event.kind) {
      case 'begin':
        return write(`Building ${project.name}: ${event.text}`);
      case 'output':
        return write(event.text);
      case 'detail':
        if (verbose) write(paint('dim', event.text));
        return;
      case 'note':
        if (!said.has(event.text)) write(paint('yellow', `Note: ${event.text}`));
        said.add(event.text);
        return;
      case 'step': {
        if (several && !began.has(project)) began.set(project, performance.now());
        const heading = `${several ? `${project.name} ` : ''}[${event.index}/${event.count}] ${event.label}`;
        return write(paint('dim', verbose ? `${heading}\n${join(event.commandLine)}` : heading));
      }
    }
  };
  const onResult = ({ project, status, reason, diagnostics, stepsRun }: BuildResult): void => {
    const { name } = project;
    const seconds = ((performance.now() - (began.get(project) ?? start)) / 1000).toFixed(status === 'built' ? 2 : 3);
    const warnings = diagnostics.filter(({ severity }) => severity === 'warning').length;
    const aside = `${seconds} s${warnings > 0 ? `, ${warnings} warning${warnings > 1 ? 's' : ''}` : ''}`;
    if (status === 'built' || status === 'up-to-date')
      write(paint('green', `${name}: ${status === 'built' ? status : 'up to date'} (${aside})`));
    else if (status === 'skipped') write(paint('yellow', `${name}: skipped. ${reason}`));
    else if (stepsRun > 0) write(paint('red', `${name}: failed. ${reason}`));
    else write(`${diagnostics.map(formatDiagnostic).join('\n')}\n${paint('red', `${name}: failed`)}`);
  };
  return { onEvent, onResult };
}

/** Such as "125 built, 3 failed". */
export function summarize(results: { status: string }[]): string {
  const counts = new Map<string, number>();
  for (const { status } of results) counts.set(status, (counts.get(status) ?? 0) + 1);
  return [...counts]
    .sort()
    .map(([status, count]) => `${count} ${status}`)
    .join(', ');
}
