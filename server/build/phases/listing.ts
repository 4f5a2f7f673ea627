import path from 'node:path';
import { split } from 'shlex';

/** One command of those that nvcc would run. */
export interface Phase {
  /** Its place in nvcc's own order. */
  order: number;
  words: string[];
}

/** A compile as nvcc lists it, grouped by what may run side by side. */
export interface Listing {
  /** What nvcc itself says before it starts. */
  remarks: string;
  env: Record<string, string>;
  /** Preprocess, then cudafe++. */
  host: [Phase, Phase];
  /** For each virtual architecture: preprocess, cicc, then ptxas for each real one. */
  devices: [Phase, Phase, ...Phase[]][];
  fatbinary: Phase;
  /** The host compile. */
  last: Phase;
}

export function valueAfter({ words }: Phase, option: string): string | undefined {
  const at = words.lastIndexOf(option);
  return at < 0 ? undefined : words[at + 1];
}

/** The word before `-o OUTPUT`, or else the last one. */
export function inputOf({ words }: Phase): string {
  return words.at(words.at(-2) === '-o' ? -3 : -1) ?? '';
}

/** Reads the output of `nvcc --dryrun --keep`. Undefined unless every line is understood and has its place. */
export function parseListing(text: string): Listing | undefined {
  const env: Record<string, string> = {};
  const phases: Phase[] = [];
  let remarks = '';
  for (const line of text.split('\n').filter(Boolean)) {
    const [, name, value = ''] = /^#\$ (\w+)=(.*)$/.exec(line) ?? [];
    const words = name || !line.startsWith('#$ ') ? [] : wordsOf(line.slice(3), env);
    if (!words) return undefined;
    if (name) env[name] = value;
    else if (words.length > 0) phases.push({ order: phases.length, words });
    else remarks += `${line}\n`;
  }

  const named = (tool: string): Phase[] => phases.filter(({ words }) => path.basename(words[0] ?? '') === tool);
  const preprocessFor = (phase: Phase): Phase | undefined =>
    phases.find((other) => other.words.includes('-E') && valueAfter(other, '-o') === inputOf(phase));
  const [cudafe] = named('cudafe++');
  const [fatbinary] = named('fatbinary');
  const last = phases.at(-1);
  const hostPreprocess = cudafe && preprocessFor(cudafe);
  const moduleId = cudafe && valueAfter(cudafe, '--module_id_file_name');
  if (
    !hostPreprocess ||
    !fatbinary ||
    !last?.words.includes('-c') ||
    inputOf(last) !== valueAfter(cudafe, '--gen_c_file_name')
  )
    return undefined;
  if (!moduleId || !cudafe.words.includes('--gen_module_id_file') || !valueAfter(cudafe, '--stub_file_name'))
    return undefined;
  const devices = named('cicc').flatMap((cicc): Listing['devices'] => {
    const preprocess = preprocessFor(cicc);
    const assemblers = named('ptxas').filter((ptxas) => inputOf(ptxas) === valueAfter(cicc, '-o'));
    return preprocess && valueAfter(cicc, '--module_id_file_name') === moduleId
      ? [[preprocess, cicc, ...assemblers]]
      : [];
  });
  const placed = [hostPreprocess, cudafe, ...devices.flat(), fatbinary, last];
  const isComplete = devices.length > 0 && placed.length === phases.length && new Set(placed).size === phases.length;
  return isComplete ? { remarks, env, host: [hostPreprocess, cudafe], devices, fatbinary, last } : undefined;
}

/** Undefined if a shell would do more with the line than split it. */
function wordsOf(line: string, env: Record<string, string>): string[] | undefined {
  const expanded = line.replace(/^"\$CICC_PATH\/cicc"/, () => `"${env.CICC_PATH}/cicc"`);
  const unquoted = expanded.replace(/"(?:[^"\\]|\\.)*"/g, '');
  return /[$`]/.test(expanded) || /["'\\;&|<>()*?[#~{]/.test(unquoted) ? undefined : split(expanded);
}
