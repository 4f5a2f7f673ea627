import { element } from '../../platform/webview/dom';
import type { ToPage } from '../protocol';
import { architecturesField, choiceField, listField, textField } from './fields';
import { send, type Part } from './parts';

const sections: Record<string, Part[]> = {
  General: [
    textField('name', 'Name', 'The name of what is built.'),
    choiceField('type', 'Type', 'What is built.', () => [
      ['exe', 'Program'],
      ['lib', 'Static library'],
      ['dll', 'Shared library'],
    ]),
  ],
  'Device code': [
    architecturesField(
      'Architectures',
      'Built where no GPU decides it, or when the selected architecture is "manifest".',
    ),
    choiceField(
      'lowestArchitecture',
      'Lowest architecture',
      'The oldest GPU that the code can run on.',
      ({ architectures }) => [
        ['', 'No limit'],
        ...architectures.map(({ name, examples }): [string, string] => [name, `${name} (${examples})`]),
      ],
    ),
    choiceField(
      'deviceCompilation',
      'Device compilation',
      'Separate compilation lets device code call device code in another source.',
      () => [
        ['whole', 'Whole program'],
        ['separate', 'Separate'],
      ],
    ),
  ],
  Compiler: [
    listField('flags', 'Flags', 'Options for nvcc, for every source and the link.', '--use_fast_math'),
    listField('defines', 'Macros', 'Defined for every source.', 'BLOCK_SIZE=256'),
    listField('includePaths', 'Include paths', 'Folders searched for headers, relative to the manifest.', 'include'),
  ],
  Linker: [
    listField('libraries', 'Libraries', 'Named as after -l. The CUDA runtime is always linked.', 'cublas'),
    listField('libraryPaths', 'Library paths', 'Folders searched for libraries, relative to the manifest.', 'lib'),
  ],
};

const place = element('p', { className: 'muted' });
const problem = element('p', { className: 'error' });
const broken = element(
  'div',
  { hidden: true, role: 'alert' },
  problem,
  element('button', { className: 'primary', onclick: () => send({ type: 'openText' }) }, 'Open as Text'),
);
const form = element(
  'div',
  { hidden: true },
  ...Object.entries(sections).map(([heading, parts]) =>
    element('section', {}, element('h2', {}, heading), ...parts.map(({ node }) => node)),
  ),
);
document.body.append(element('main', {}, element('h1', {}, 'Project Settings'), place, broken, form));

addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
  form.hidden = data.type !== 'form';
  broken.hidden = data.type !== 'broken';
  if (data.type === 'broken') problem.textContent = data.message;
  if (data.type !== 'form') return;
  place.textContent = data.state.place;
  for (const part of Object.values(sections).flat()) part.update(data.state);
});
send({ type: 'ready' });
