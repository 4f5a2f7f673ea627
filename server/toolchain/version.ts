/** Compares dotted numbers: 12.10 is above 12.9. */
export function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => version.split('.').map(Number));
  for (let i = 0; i < Math.max(left.length, right.length); i++) {
    const difference = (left[i] ?? 0) - (right[i] ?? 0);
    if (difference) return difference;
  }
  return 0;
}

/** 13.0 for 13.0.88. */
export function releaseOf(version: string): string {
  return version.split('.').slice(0, 2).join('.');
}
