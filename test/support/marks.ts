import fs from 'node:fs';

/** The 1-based number of the line of a file that ends with `mark`. */
export function markedLine(file, mark) {
  const index = fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .findIndex((line) => line.endsWith(mark));
  if (index < 0) throw new Error(`No line of ${file} ends with "${mark}".`);
  return index + 1;
}
