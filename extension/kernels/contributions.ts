import { profiledLaunches, sanitizerTools } from '../../server/analysis/choices';
import { qualify, type Commands, type Settings } from '../platform/declarations';

export const listingScheme = 'cuda-listing';
export const listingLanguages = { ptx: 'ptx', sass: 'cuda-sass' };

const inSource = 'editorLangId == cuda-cpp || editorLangId == cpp';

export const commands = {
  showPtx: { title: 'Show PTX' },
  showSass: { title: 'Show SASS' },
  selectListingArchitecture: {
    title: "Select the Listing's Architecture",
    icon: '$(chip)',
    palette: `resourceScheme == ${listingScheme}`,
  },
  showOccupancy: { title: 'Show Occupancy', palette: inSource },
  checkMemoryAndRaces: { title: 'Check Memory and Races', icon: '$(shield)' },
  profileSample: { title: 'Profile Sample', icon: '$(dashboard)' },
  showProfile: { title: 'Show the Last Profile', palette: 'false' },
} satisfies Commands;

export const settings = {
  'kernels.codeLens': {
    type: 'boolean',
    default: true,
    scope: 'resource',
    markdownDescription: "Show each kernel's registers, shared memory, spills and occupancy above it after a build.",
  },
  'sanitizer.tools': {
    type: 'array',
    default: [...sanitizerTools] as string[],
    items: { type: 'string', enum: sanitizerTools },
    uniqueItems: true,
    minItems: 1,
    scope: 'resource',
    markdownDescription: 'The tools that **CUDA: Check Memory and Races** runs. Each runs the program once.',
  },
  'sanitizer.leaks': {
    type: 'boolean',
    default: false,
    scope: 'resource',
    markdownDescription: 'Have memcheck report device memory that is never freed.',
  },
  'profiler.launches': {
    type: 'integer',
    minimum: 1,
    ...profiledLaunches,
    scope: 'resource',
    markdownDescription: 'How many launches of each kernel **CUDA: Profile Sample** measures.',
  },
} satisfies Settings;

const configuration = './syntaxes/assembly.language-configuration.json';

export const contributes = {
  languages: [
    { id: listingLanguages.ptx, aliases: ['PTX'], extensions: ['.ptx'], configuration },
    // .sass belongs to the style sheet language.
    { id: listingLanguages.sass, aliases: ['CUDA SASS'], extensions: ['.cusass', '.cuasm'], configuration },
  ],
  grammars: [
    { language: listingLanguages.ptx, scopeName: 'source.ptx', path: './syntaxes/ptx.tmLanguage.json' },
    { language: listingLanguages.sass, scopeName: 'source.cuda-sass', path: './syntaxes/cuda-sass.tmLanguage.json' },
  ],
  menus: {
    'editor/context': ['showPtx', 'showSass'].map((name, index) => ({
      command: qualify(name),
      when: 'editorLangId == cuda-cpp',
      group: `navigation@${20 + index}`,
    })),
    'editor/title': [
      {
        command: qualify('selectListingArchitecture'),
        when: `resourceScheme == ${listingScheme}`,
        group: 'navigation',
      },
    ],
    'editor/title/run': ['checkMemoryAndRaces', 'profileSample'].map((name, index) => ({
      command: qualify(name),
      when: 'resourceExtname == .cu || resourceLangId == cuda-manifest',
      group: `navigation@${5 + index}`,
    })),
  },
};
