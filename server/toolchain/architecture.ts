/** nvcc's name for a real architecture: sm_90, sm_90a, sm_100f. */
export type Architecture = `sm_${string}`;

/** Reads every usual spelling: sm_90, sm90, compute_90, 90, 9.0, sm_90a. */
export function parseArchitecture(text: string): Architecture | undefined {
  const match = /^(?:sm[_ ]?|compute_)?([1-9]\d?)\.?(\d[af]?)$/i.exec(text.trim());
  return match ? `sm_${match[1]}${match[2]?.toLowerCase()}` : undefined;
}

/** 90 for sm_90 and sm_90a. */
export function architectureNumber(architecture: Architecture): number {
  return parseInt(architecture.slice(3), 10);
}

/** Lowest first, each once. */
export function sortArchitectures(architectures: Iterable<Architecture>): Architecture[] {
  return [...new Set(architectures)].sort(
    (a, b) => architectureNumber(a) - architectureNumber(b) || a.localeCompare(b),
  );
}

/** Whether a toolkit with these architectures accepts `architecture`. nvcc does not list the `a` and `f` variants. */
export function isAccepted(architecture: Architecture, listed: readonly Architecture[]): boolean {
  const number = architectureNumber(architecture);
  const lowest = architecture.endsWith('a') ? 90 : architecture.endsWith('f') ? 100 : 0;
  return number >= lowest && listed.includes(`sm_${number}`);
}
