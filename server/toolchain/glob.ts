import { glob } from 'tinyglobby';

/** Pattern by pattern: given all at once, the search would start from their common root. */
export async function globAll(patterns: string[]): Promise<string[]> {
  const lists = patterns.map((pattern) => {
    const cwd = pattern.slice(0, pattern.lastIndexOf('/', pattern.search(/[*{]|$/)) + 1);
    return glob(pattern.slice(cwd.length), { cwd, absolute: true, expandDirectories: false });
  });
  return (await Promise.all(lists)).flatMap((files) => files.sort());
}
