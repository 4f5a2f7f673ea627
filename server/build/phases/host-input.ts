/*
 * The host compile's input is what cudafe++ wrote, the launch stubs that cicc wrote, and the device code as `.quad`
 * lines. An edit inside device code changes only those lines, the bound of their array, line markers, and text that
 * cudafe++ has put under `#if 0`. Without debug information, none of that but the lines themselves reaches the object.
 */

/** What the host compiler would see of generated source, apart from positions. */
export function withoutPositions(source: string): string {
  const kept: string[] = [];
  let skipping = 0;
  for (const line of source.split('\n')) {
    if (skipping > 0) {
      if (line.startsWith('#if')) skipping++;
      else if (line.startsWith('#endif')) skipping--;
      else if (skipping === 1 && line.startsWith('#el')) {
        kept.push(line);
        skipping = 0;
      }
    } else if (line === '#if 0') skipping = 1;
    else if (line !== '' && !(line.startsWith('# ') && /^# \d/.test(line))) kept.push(line);
  }
  return kept.join('\n');
}

/** Whether code can ask the compiler for its own position, as std::source_location does. */
export const readsPositions = (source: string): boolean =>
  /__builtin_(LINE|COLUMN|FILE|source_location)\b|__LINE__/.test(source);

/** Takes the generated fatbin.c apart: the device code as assembler lines, and the rest. */
export function splitFatbin(source: string): { data: string; frame: string } {
  const lines = source.split('\n');
  const isData = (line: string): boolean => line.startsWith('".quad ');
  return {
    data: lines
      .filter(isData)
      .map((line) => `${line.slice(1, -'\\n"'.length)}\n`)
      .join(''),
    frame: lines
      .filter((line) => !isData(line))
      .join('\n')
      .replace(/fatbinData\[\d+\]/, 'fatbinData[]'),
  };
}

/** The assembly before and after the device code. Undefined unless that stands in it exactly once. */
export function aroundData(assembly: string, data: string): [string, string] | undefined {
  const label = '\nfatbinData:\n';
  const start = assembly.indexOf(label) + label.length;
  const isThere =
    data !== '' &&
    start >= label.length &&
    !assembly.includes(label, start) &&
    assembly.slice(start, start + data.length) === data;
  return isThere ? [assembly.slice(0, start), assembly.slice(start + data.length)] : undefined;
}
