import { architectures, type ArchitectureFacts } from '../../schemas/architectures';
import { architectureNumber, type Architecture } from '../toolchain/architecture';
import type { Context } from './context';

export function factsOf(architecture: Architecture): ArchitectureFacts | undefined {
  return architectures[`sm_${architectureNumber(architecture)}`];
}

/** sm90, as manifests write it. */
export function manifestSpelling(architecture: Architecture): string {
  return architecture.replace('_', '');
}

/** 9.0 for sm_90. */
export function capabilityOf(architecture: Architecture): string {
  return (architectureNumber(architecture) / 10).toFixed(1);
}

/** What the toolkit can build for; with none, what current toolkits can. */
export function availableArchitectures({ toolkit }: Context): Architecture[] {
  return (
    toolkit?.architectures ?? (Object.keys(architectures) as Architecture[]).filter((name) => !factsOf(name)?.removed)
  );
}

export function describeArchitecture({ toolchain }: Context, architecture: Architecture): string {
  const facts = factsOf(architecture);
  const gpu = toolchain?.gpus.find((own) => architectureNumber(own.architecture) === architectureNumber(architecture));
  return [facts && `${facts.generation}: ${facts.examples}`, gpu && `this machine's ${gpu.name}`]
    .filter(Boolean)
    .join('; ');
}
