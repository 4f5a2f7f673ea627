import fs from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';

const escapePath = (text) => text.replace(/[$ :]/g, '$$$&');

/** The peer: a Ninja build, in `folder`, that runs the plans' own nvcc commands and tracks headers. */
export function writeNinja(plans, folder) {
  const lines = [
    'rule compile',
    '  command = $line',
    '  depfile = $out.d',
    '  deps = gcc',
    'rule other',
    '  command = $line',
  ];
  for (const [index, { project, steps }] of plans.entries()) {
    // Ninja reads header lists relative to its own folder, so every path is made absolute.
    const place = (word) =>
      word.startsWith('.cuda-build/')
        ? path.join(folder, `${index}-${path.basename(word)}`)
        : path.resolve(project.folder, word);
    for (const { kind, command, args, inputs, output } of steps) {
      const words = args.map((word) =>
        word === output || inputs.includes(word)
          ? place(word)
          : word.replace(/^(-[IL])(.+)/, (_, flag, to) => flag + place(to)),
      );
      const tracking = kind === 'compile' ? ['-MD', '-MF', `${place(output)}.d`] : [];
      lines.push(
        `build ${escapePath(place(output))}: ${kind === 'compile' ? kind : 'other'} ${inputs.map(place).map(escapePath).join(' ')}`,
        `  line = ${join([command, ...words, ...tracking]).replaceAll('$', '$$$$')}`,
      );
    }
  }
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'build.ninja'), `${lines.join('\n')}\n`);
}
