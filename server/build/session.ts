import { setMaxListeners } from 'node:events';
import os from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Project } from '../project/project';
import type { HeaderStamps } from './state';

export type BuildEvent = { project: Project } & (
  | { kind: 'note' | 'output'; text: string }
  /** Something has to be built. The text says how. */
  | { kind: 'begin'; text: string }
  | { kind: 'step'; label: string; commandLine: string[]; index: number; count: number }
);

export interface SessionOptions {
  /** How many tools run at once, over all projects. The default is the number of processors. */
  jobs?: number;
  signal?: AbortSignal;
  onEvent?: (event: BuildEvent) => void;
}

/** What the projects of one build share. */
export interface Session {
  /** Runs a job once a processor is free. */
  slot: LimitFunction;
  signal: AbortSignal;
  onEvent: (event: BuildEvent) => void;
  headerStamps: HeaderStamps;
}

export function createSession({
  jobs,
  signal = new AbortController().signal,
  onEvent = () => undefined,
}: SessionOptions): Session {
  setMaxListeners(0, signal);
  return { slot: pLimit(jobs || os.availableParallelism()), signal, onEvent, headerStamps: new Map() };
}
