import type { Severity } from '../diagnostic';

export interface Place {
  /** As the tool wrote it. */
  file: string;
  line: number;
  column?: number;
}

export interface ToolMessage {
  place?: Place;
  severity: Severity;
  /** The tool's name, and its own code for the message if it has one. */
  code: string;
  text: string;
  notes: (Place & { text: string })[];
  /** nvcc's front end gives no column, but repeats the line, as preprocessed, with a caret below it. */
  caret?: { line: string; offset: number };
}

const level =
  '(?<level>(?:catastrophic |fatal |internal compiler |internal |command[- ]line )?(?:error|warning|remark|note)|fatal)';
const pattern = (source: string): RegExp => new RegExp(`^${source}$`, 'i');

/** The first that matches a line reads it. */
const forms: [tool: string, form: RegExp][] = [
  ['', pattern(`(?<tool>nvcc|ptxas|nvlink|fatbinary|cicc)(?: .*, line \\d+;)? ${level} *: (?<text>.*)`)],
  ['msvc', pattern(`(?<file>\\S.*?)\\((?<line>\\d+)(?:,(?<column>\\d+))?\\) ?: ${level} (?<id>C\\d+): (?<text>.*)`)],
  ['nvcc', pattern(`(?<file>\\S.*?)\\((?<line>\\d+)\\): ${level}(?: #(?<id>\\d+)(?:-D)?)?: (?<text>.*)`)],
  [
    'host',
    pattern(
      `(?<file>\\S.*?):(?<line>\\d+):(?:(?<column>\\d+):)? ${level}: (?<text>.*?)(?: \\[-(?<id>[Wf][^\\]]+)\\])?`,
    ),
  ],
  ['msvc', pattern(`.* : ${level} (?<id>(?:LNK|D)\\d+) ?: (?<text>.*)`)],
  [
    'linker',
    pattern(
      '(?:\\S*\\bld(?:\\.\\w+)?: )?(?:(?<file>[^:]+):(?<line>\\d+)(?::\\(.*?\\))?|.*?): (?<text>(?:undefined reference|multiple definition) .*)',
    ),
  ],
  [
    'linker',
    pattern(
      `\\S*\\b(?:ld(?:\\.\\w+)?|ar|collect2): (?:${level}: )?(?!.*: (?:in function|more undefined) )(?<text>.*[^:])`,
    ),
  ],
  ['host', pattern(`(?:(?:<[\\w -]+>|\\S+): )?${level}(?: #[\\w-]+)?: (?<text>.*)`)],
];

/** These only say that something before them failed. */
const aftermath =
  /^(ld returned \d+ exit status|linker command failed|Ptx assembly aborted|\d+ unresolved externals|final link failed: bad value)/;
/** How template instantiations are traced: nvcc after a message, gcc before it. */
const nvccTrace = /^\s+(?:detected during )?(?<text>\S.*) at line (?<line>\d+)(?: of (?<file>.+?))?\s*$/;
const gccTrace = /^(?<file>\S.*?):(?<line>\d+):(?<column>\d+): {3}(?<text>(?:recursively )?required .*)$/;

function linesOf(log: string): string[] {
  // Some of ptxas's warnings lack their line end.
  return log.split(/\r?\n|(?<=.)(?=ptxas (?:info|warning|error|fatal) +:)/);
}

/** Leaves out the figures that the build asked for on its own account. */
export function withoutResourceReport(log: string): string {
  const report = /^((ptxas|nvlink) info +:|\s+\d+ bytes stack frame)/;
  return linesOf(log)
    .filter((line) => !report.test(line))
    .join('\n')
    .trim();
}

function placeOf({ file, line, column }: Partial<Record<string, string>>): Place | undefined {
  return file && line ? { file, line: Number(line), column: column ? Number(column) : undefined } : undefined;
}

function severityOf(word = 'error'): Severity | 'note' {
  return /note$/i.test(word) ? 'note' : /warning$/i.test(word) ? 'warning' : /remark$/i.test(word) ? 'info' : 'error';
}

/** Reads what nvcc and the tools that it runs wrote. */
export function parseMessages(log: string): ToolMessage[] {
  const messages: ToolMessage[] = [];
  const lines = linesOf(log);
  let trace: ToolMessage['notes'] = [];
  let open: ToolMessage | undefined;
  for (const [index, line] of lines.entries()) {
    if (/^\s/.test(line)) {
      if (open) continueMessage(open, line, lines[index - 1] ?? '', lines[index + 1] ?? '');
      continue;
    }
    if (line === '' || line.startsWith('Remark: The warnings can be suppressed')) continue;
    open = undefined;
    const step = gccTrace.exec(line)?.groups;
    const stepPlace = step && placeOf(step);
    if (stepPlace) {
      trace.push({ ...stepPlace, text: step.text ?? '' });
      continue;
    }
    const [tool, form] = forms.find(([, candidate]) => candidate.test(line)) ?? [];
    const found = form?.exec(line)?.groups;
    if (!found) continue;
    const [place, severity, text] = [placeOf(found), severityOf(found.level), (found.text ?? '').trim()];
    if (severity === 'note') {
      if (place) messages.at(-1)?.notes.push({ ...place, text });
      continue;
    }
    const message = {
      place,
      severity,
      code: [found.tool ?? tool, found.id].filter(Boolean).join('-'),
      text,
      notes: trace,
    };
    messages.push(message);
    trace = [];
    if (tool === 'nvcc') open = message;
  }
  const causes = messages.filter(({ text }) => !aftermath.test(text));
  return causes.some(({ severity }) => severity === 'error') ? causes : messages;
}

/** The indented lines after a message of nvcc's front end. */
function continueMessage(message: ToolMessage, line: string, before: string, after: string): void {
  const isCaret = (text: string): boolean => /^\s+\^\s*$/.test(text);
  const step = nvccTrace.exec(line)?.groups;
  const place = step && placeOf({ ...step, file: step.file ?? message.place?.file });
  if (isCaret(line)) message.caret ??= { line: before.slice(2), offset: line.indexOf('^') - 2 };
  else if (isCaret(after)) return;
  else if (place) message.notes.push({ ...place, text: step.text ?? '' });
  else if (!message.caret && /^ {10}/.test(line) && !line.includes('detected during'))
    message.text += `\n${line.trim()}`;
}
