/*
 * The host compile's input is what cudafe++ wrote, the launch stubs that cicc wrote, and the device code as `.quad`
 * lines. An edit inside device code changes only those lines, the bound of their array, line markers, and text that
 * cudafe++ has put under `#if 0`. Without debug information, none of that but the lines themselves reaches the object,
 * unless the code asks the compiler where it stands.
 */

export interface HostSource {
  /** What the host compiler sees, with as much of the positions as the code can observe. */
  code: string;
  /** The file and line of all of it, on which messages depend. */
  positions: string;
}

const asksPosition = /__builtin_(LINE|COLUMN|FILE|source_location)\b|__LINE__/;

export function readHostSource(source: string): HostSource {
  const code: string[] = [];
  const positions: (string | number)[] = [];
  let file = '';
  let number = 0;
  let skipping = 0;
  let seesAll = false;
  for (const line of source.split('\n')) {
    number++;
    if (skipping > 0) {
      if (line.startsWith('#if')) skipping++;
      else if (line.startsWith('#endif')) skipping--;
      if (skipping !== 1 || !line.startsWith('#el')) continue;
      skipping = 0;
    }
    const marker = line.startsWith('# ') && /^# (\d+)(.*)/.exec(line);
    if (marker) {
      number = Number(marker[1]) - 1;
      if (marker[2] && marker[2] !== file) positions.push((file = marker[2]));
    } else if (line === '#if 0') {
      skipping = 1;
    } else if (line !== '') {
      positions.push(number);
      const asks = asksPosition.test(line);
      code.push(asks ? `${line} /*${file}:${number}*/` : line);
      // glibc's assert asks for its own position. Anything else may be a default argument, which gets its caller's.
      seesAll ||=
        asks &&
        asksPosition.test(
          line.replace(/__assert_fail\("(?:[^"\\]|\\.)*", __builtin_FILE\(\), __builtin_LINE\(\)/g, ''),
        );
    }
  }
  const where = positions.join();
  return { code: code.join('\n') + (seesAll ? `\n/*${where}*/` : ''), positions: where };
}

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
