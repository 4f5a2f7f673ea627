import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Diagnostic } from '../diagnostic';
import { readCache, replaceFile, stampOf, statOf } from '../files';
import type { Plan, Step } from './types';

/** Written after a step succeeds, and emptied before it starts: a step that has no record is not finished. */
export interface StepRecord {
  /** The command and the toolchain. */
  key: string;
  /** The headers that the compiler read. */
  headers: string[];
  /** The state of the inputs as the step saw them, of the headers, and of the output. */
  stamps: string;
  /** The tool's whole output, with the figures of kernels. */
  log: string;
  diagnostics: Diagnostic[];
}

/** Raise it when records change in form or meaning; older ones are then ignored. */
const format = 1;
const variablesThatMatter = [
  'NVCC_PREPEND_FLAGS',
  'NVCC_APPEND_FLAGS',
  'CPATH',
  'C_INCLUDE_PATH',
  'CPLUS_INCLUDE_PATH',
  'LIBRARY_PATH',
  'INCLUDE',
  'LIB',
];

export const digest = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('hex');

function keyOf({ project, toolchain }: Plan, { command, args, reportArgs, inputs }: Step): string {
  const environment = variablesThatMatter.map((name) => process.env[name]);
  return digest([
    format,
    project.folder,
    command,
    args,
    reportArgs,
    inputs,
    toolchain.toolkit.identity,
    toolchain.hostCompiler.identity,
    environment,
  ]);
}

function recordFile({ project, workFolder }: Plan, { output, kind }: Step): string {
  return path.join(project.folder, workFolder, `${path.basename(output)}.${kind}.json`);
}

const stampsOf = ({ project }: Plan, files: string[]): string[] =>
  files.map((file) => stampOf(path.resolve(project.folder, file)));

/** Remembers the stamps of headers, most of which all sources share. It lives as long as one build. */
export type HeaderStamps = Map<string, string>;

/** The step's record, if nothing has changed since it was written. */
export function currentRecord(plan: Plan, step: Step, known: HeaderStamps): StepRecord | undefined {
  const record = readCache<StepRecord>(recordFile(plan, step));
  if (record?.key !== keyOf(plan, step) || typeof record.log !== 'string') return undefined;
  if (!Array.isArray(record.headers) || !Array.isArray(record.diagnostics)) return undefined;
  const headers = record.headers.map((header) => {
    let stamp = known.get(header);
    if (!stamp) known.set(header, (stamp = stampOf(header)));
    return stamp;
  });
  const stamps = digest([stampsOf(plan, step.inputs), headers, stampsOf(plan, [step.output])]);
  return record.stamps === stamps ? (record as StepRecord) : undefined;
}

/** Forgets a step before it runs. Call the result once it has succeeded. */
export function beginStep(plan: Plan, step: Step): (log: string, diagnostics: Diagnostic[]) => void {
  const { folder } = plan.project;
  const file = recordFile(plan, step);
  // Emptying the record also reads the clock of the file system, which may not be this machine's.
  replaceFile(file, '');
  const started = fs.statSync(file).ctimeMs;
  const inputs = stampsOf(plan, step.inputs);
  for (const made of [step.output, step.depfile]) if (made) fs.rmSync(path.resolve(folder, made), { force: true });

  return (log, diagnostics) => {
    const listed = step.depfile ? parseDepfile(fs.readFileSync(path.resolve(folder, step.depfile), 'utf8')) : [];
    const headers = [
      ...new Set(listed.filter((header) => !step.inputs.includes(header)).map((header) => absolute(folder, header))),
    ];
    // A header saved since the start may have been read before or after, so it matches no later state.
    const stamps = headers.map((header) => {
      const stamp = stampOf(header);
      return (statOf(header)?.ctimeMs ?? 0) < started ? stamp : 'unsure';
    });
    const record: StepRecord = {
      key: keyOf(plan, step),
      headers,
      stamps: digest([inputs, stamps, stampsOf(plan, [step.output])]),
      log,
      diagnostics,
    };
    replaceFile(file, JSON.stringify(record));
  };
}

/** Not normalised: after a link to a folder, `..` does not lead where the text suggests. */
const absolute = (folder: string, file: string): string =>
  path.isAbsolute(file) ? file : `${folder}${path.sep}${file}`;

/** nvcc writes one file a line, after the target on the first. */
export function parseDepfile(text: string): string[] {
  return text
    .slice(text.indexOf(' : ') + 3)
    .split(/\r?\n/)
    .map((line) =>
      line
        .replace(/ \\$/, '')
        .trim()
        .replace(/^"(.*)"$/, '$1')
        .replaceAll('\\ ', ' '),
    )
    .filter(Boolean);
}
