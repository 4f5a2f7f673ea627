import { UserError } from '../errors';
import type { ArchitectureLimits } from '../project/project';
import {
  architectureNumber,
  isAccepted,
  parseArchitecture,
  sortArchitectures,
  type Architecture,
} from '../toolchain/architecture';
import type { Gpu, Toolkit } from '../toolchain/toolchain';
import { releaseOf } from '../toolchain/version';
import type { ArchitectureChoice, Targets } from './types';

export function parseArchitectureChoice(text: string): ArchitectureChoice {
  const trimmed = text.trim() || 'auto';
  if (trimmed === 'auto' || trimmed === 'native' || trimmed === 'manifest') return trimmed;
  return (trimmed.match(/[^\s,;]+/g) ?? [trimmed]).map((name) => {
    const architecture = parseArchitecture(name);
    if (!architecture)
      throw new UserError(`"${name}" is not an architecture. Give native, manifest, or a list such as sm_86,sm_90.`);
    return architecture;
  });
}

export function isAllowed(architecture: Architecture, { from, include, exclude }: ArchitectureLimits): boolean {
  const number = architectureNumber(architecture);
  const isIn = (list: Architecture[]): boolean => list.some((listed) => architectureNumber(listed) === number);
  return !isIn(exclude) && (isIn(include) || (from ? number >= architectureNumber(from) : include.length === 0));
}

/** Completes "the project needs …". */
export function describeLimits({ from, include, exclude }: ArchitectureLimits): string {
  const wanted = [...include, ...(from ? [`${from} or later`] : [])].join(', ') || 'any architecture';
  return exclude.length > 0 ? `${wanted} except ${exclude.join(', ')}` : wanted;
}

export interface TargetRequest {
  choice: ArchitectureChoice;
  /** The project's own list. */
  listed: Architecture[];
  limits: ArchitectureLimits;
  embedLowestPtx: boolean;
  toolkit: Toolkit;
  gpus: Gpu[];
}

interface Selection {
  targets: Targets;
  notes: string[];
}

export function selectTargets(request: TargetRequest): Selection | { gap: string } {
  const selection = select(request);
  if ('gap' in selection || !request.embedLowestPtx) return selection;
  const { real, ptx } = selection.targets;
  return { ...selection, targets: { real, ptx: sortArchitectures([...real.slice(0, 1), ...ptx]) } };
}

function select(request: TargetRequest): Selection | { gap: string } {
  const { choice, listed, limits, toolkit, gpus } = request;
  const cuda = `CUDA ${releaseOf(toolkit.version)}`;
  if (Array.isArray(choice)) {
    const { targets, notes } = fromList(choice, request);
    if (targets.real.length > 0) return { targets, notes };
    return {
      gap: `${notes.join(' ')} Choose another architecture (${cuda} has ${toolkit.architectures.join(', ')}) or toolkit.`,
    };
  }
  const native = fromGpus(choice === 'manifest' ? [] : gpus, request);
  if (native.targets.real.length + native.targets.ptx.length > 0) return native;
  if (choice === 'native')
    return { gap: native.notes.join(' ') || 'There is no GPU here to build for. Name an architecture, such as sm_90.' };

  const { targets, notes } = fromList(listed, request);
  const lowest = toolkit.architectures.filter((architecture) => isAllowed(architecture, limits)).slice(0, 1);
  if (targets.real.length > 0) return { targets, notes: [...native.notes, ...notes] };
  if (lowest.length > 0) return { targets: { real: lowest, ptx: lowest }, notes: [...native.notes, ...notes] };
  return {
    gap: `The project needs ${describeLimits(limits)}, which ${cuda} does not support. Choose another toolkit.`,
  };
}

function fromList(list: Architecture[], { limits, toolkit }: TargetRequest): Selection {
  const sorted = sortArchitectures(list);
  const rejected = sorted.filter((architecture) => !isAccepted(architecture, toolkit.architectures));
  const unfit = sorted.filter((architecture) => !rejected.includes(architecture) && !isAllowed(architecture, limits));
  const real = sorted.filter((architecture) => !rejected.includes(architecture) && !unfit.includes(architecture));
  const notes = [
    rejected.length > 0 &&
      `Left out ${rejected.join(', ')}, which CUDA ${releaseOf(toolkit.version)} does not support.`,
    unfit.length > 0 && `Left out ${unfit.join(', ')}: the project needs ${describeLimits(limits)}.`,
  ];
  return { targets: { real, ptx: real.slice(-1) }, notes: notes.filter((note) => note !== false) };
}

function fromGpus(gpus: Gpu[], { listed, limits, toolkit }: TargetRequest): Selection {
  const real: Architecture[] = [];
  const ptx: Architecture[] = [];
  const notes = new Set<string>();
  const cuda = `CUDA ${releaseOf(toolkit.version)}`;
  for (const { name, architecture } of gpus) {
    const gpu = `${name} (${architecture})`;
    const number = architectureNumber(architecture);
    const below = toolkit.architectures.findLast(
      (known) => architectureNumber(known) < number && isAllowed(known, limits),
    );
    if (!isAllowed(architecture, limits)) {
      notes.add(`Not built for the ${gpu}: the project needs ${describeLimits(limits)}.`);
    } else if (isAccepted(architecture, toolkit.architectures)) {
      // A project that lists sm_90a uses instructions that plain sm_90 lacks.
      const variant = listed.find(
        (own) => own !== architecture && architectureNumber(own) === number && isAccepted(own, toolkit.architectures),
      );
      real.push(variant ?? architecture);
    } else if (below) {
      ptx.push(below);
      notes.add(`${cuda} has no machine code for the ${gpu}, so the driver will compile PTX for ${below}.`);
    } else {
      notes.add(`Not built for the ${gpu}, which ${cuda} does not support. Choose a toolkit that does.`);
    }
  }
  return { targets: { real: sortArchitectures(real), ptx: sortArchitectures(ptx) }, notes: [...notes] };
}

export const virtualOf = (architecture: Architecture): string => architecture.replace('sm_', 'compute_');

export function gencodeArguments({ real, ptx }: Targets): string[] {
  return [
    ...real.map((architecture) => `-gencode=arch=${virtualOf(architecture)},code=${architecture}`),
    ...ptx.map((architecture) => `-gencode=arch=${virtualOf(architecture)},code=${virtualOf(architecture)}`),
  ];
}

export function describeTargets({ real, ptx }: Targets): string {
  return [...real, ...ptx.map(virtualOf)].join(' ');
}

/** How code built for `targets` can run on a GPU, if at all. */
export function codeFor({ real, ptx }: Targets, gpu: Architecture): 'real' | 'ptx' | undefined {
  const number = architectureNumber(gpu);
  const isBelow = (built: Architecture): boolean =>
    built.endsWith('a') ? architectureNumber(built) === number : architectureNumber(built) <= number;
  const sameMajor = (built: Architecture): boolean =>
    Math.floor(architectureNumber(built) / 10) === Math.floor(number / 10);
  if (real.some((built) => isBelow(built) && sameMajor(built))) return 'real';
  return ptx.some((built) => isBelow(built) && (sameMajor(built) || !built.endsWith('f'))) ? 'ptx' : undefined;
}
