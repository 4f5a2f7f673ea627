/** The vocabulary of NsightEclipse.xml, in both of its dialects. */
import { dependencies } from './dependencies';
import type { AttributeType, ChildType, ElementType, ValueType, Vocabulary } from './vocabulary';

const words = (list: string): Record<string, string> => Object.fromEntries(list.split(' ').map((word) => [word, '']));
const oneOf = (choices: Record<string, string>): ValueType => ({ choices, ignoreCase: true, allowEmpty: true });
const text = (doc: string, value: ValueType = {}, attributes?: ElementType['attributes']): ElementType => ({
  doc,
  value,
  attributes,
});

/** Each name may end in `*` (it repeats) and be followed by `:` and its type, if that has another name. */
function children(list: string, hidden?: boolean): Record<string, ChildType> {
  const entries = list.split(/\s+/).map((entry) => {
    const [, name = '', type = name, star] = /^([\w-]+)(?::([\w-]+))?(\*)?$/.exec(entry) ?? [];
    return [name, { type, repeats: star !== undefined, hidden }] as const;
  });
  return Object.fromEntries(entries);
}

const holder = (doc: string, list: string): ElementType => ({ doc, children: children(list) });

const boolean = oneOf(words('true false'));
const processor = oneOf({
  x86_64: '64-bit Intel and AMD.',
  aarch64: '64-bit Arm, as in Jetson.',
  sbsa: '64-bit Arm servers, such as Grace.',
  arm: 'Any Arm processor.',
  ppc64le: 'IBM POWER, up to CUDA 12.4.',
  ...words('arm64 armv7l amd64 x64 i686 Win32'),
});
const system = oneOf({
  ...words('linux windows macosx qnx'),
  aarch64: 'Linux on 64-bit Arm.',
  sbsa: 'Linux on 64-bit Arm servers.',
  ...words('windows7 windows10 mac darwin android'),
});
const architecturePattern = '([sS][mM][_ ]?|compute_)?[1-9][0-9]?\\.?[0-9][af]?';
const architecture = (expected: string): ValueType => ({ pattern: architecturePattern, expected, allowEmpty: true });
const capability = architecture('a compute capability, such as 7.5');

const os: AttributeType = { doc: 'Limits the entry to one operating system.', value: system };
const platform = { os, arch: { doc: 'Limits the entry to one kind of processor.', value: processor } };
const perSource = { ...platform, file: { doc: 'Limits the flags to one source.' } };
const level = {
  doc: 'How much the reader should already know.',
  value: oneOf({ basic: 'For newcomers to CUDA.', advanced: 'For experienced CUDA programmers.' }),
};
const variables = 'It may use `$(TARGET_OS)`, `$(TARGET_ARCH)`, `$(TARGET_FS)` and `$(CUDA_PATH)`.';
const library = text(
  'A library to link, named as after `-l`: `cublas` for `libcublas.so`.',
  {},
  {
    ...platform,
    framework: { doc: 'Links it as a macOS framework.', value: boolean },
  },
);

const shared = `name title description type devicecompilation sm-arch* supported_sm_architectures files qatests keywords whitepaper`;
const nestedOnly = `primary_file sources ptx* cflags additional_preprocessor compilations includepaths librarypaths libraries
  fallback_min_ptx supported_envs required_dependencies cuda_api_list cleanextras postbuildevent* scopes nsight_eclipse`;
const flatOnly = `primary-file include-path:includePath* library-path:libraryPath* library* cudaapi* minspec nvcc-compiler* gcc-compiler*
  supported-env scope:scopeList no-nsight-eclipse`;
/** The nested dialect has nothing in their place, so they stay in a converted manifest. */
const browserOnly = 'recipe screenshot_lg:screenshot screenshot_md:screenshot screenshot_sm:screenshot userguide video';

const types: Record<string, ElementType> = {
  name: text('The name of the program or library that is built.'),
  title: text('A short heading for the project.'),
  description: text('What the project shows or does.'),
  whitepaper: text('The path of a paper that explains the project.'),
  nsight_eclipse: text('Whether Nsight Eclipse lists the project.', boolean),
  type: text('What is built. The default is `exe`.', {
    ...oneOf({ exe: 'A program.', lib: 'A static library.', dll: 'A shared library.' }),
    fatal: true,
  }),
  primary_file: text('The file to open first. It is not the list of sources: every source below the folder is built.'),
  sources: holder(
    'Changes the sources, which are otherwise all the `.cu`, `.cpp` and `.c` files below the folder.',
    'extracompilation* ignore* extraheader* extranone*',
  ),
  extracompilation: text('A source from outside the folder that is compiled too.'),
  ignore: text('A source or folder that is not compiled. A bare name matches in any subfolder.'),
  extraheader: text('A header from outside the folder that belongs to the project.'),
  extranone: text('Another file that belongs to the project and is not compiled.'),
  ptx: text('A source, without its extension, that becomes `<name>64.ptx` for the program to load, and is not linked.'),
  cflags: holder('Options for nvcc.', 'flag*'),
  flag: text('One or more words for nvcc, such as `--use_fast_math` or `-Xcompiler -fopenmp`.', {}, perSource),
  additional_preprocessor: holder('Macros defined for every source.', 'preprocessor*'),
  preprocessor: text('A macro, as `NAME` or `NAME=VALUE`.', {}, platform),
  devicecompilation: text(
    'Whether device code may call device code in another source.',
    oneOf({
      whole: "Each source's device code is complete by itself, which optimises best.",
      separate: 'Device code is relocatable (`-dc`) and linked across sources.',
    }),
  ),
  compilations: holder('Libraries built on the way to the program.', 'static*'),
  static: holder('A static library of device code, linked into the program.', 'src* target'),
  src: text('An object in the library, named after its source: `kernels.o` for `kernels.cu`.'),
  target: text("The library's file name, such as `kernels.a`."),
  includepaths: holder('Folders searched for headers.', 'path:includePath*'),
  includePath: text(`A folder searched for headers, relative to the manifest. ${variables}`, {}, platform),
  librarypaths: holder('Folders searched for libraries.', 'path:libraryPath*'),
  libraryPath: text(`A folder searched for libraries, relative to the manifest. ${variables}`, {}, platform),
  libraries: holder('Libraries to link. The CUDA runtime always is.', 'library*'),
  library,
  'sm-arch': text(
    'An architecture to build for when this machine has no GPU that decides it.',
    architecture('an architecture, such as sm90'),
  ),
  supported_sm_architectures: holder('The GPUs that the code can run on.', 'include* from exclude*'),
  include: text('`all`, or a compute capability that is supported.', {
    ...architecture('all, or a compute capability such as 7.5'),
    ...oneOf({ all: 'Every architecture that is not excluded.' }),
  }),
  from: text('The lowest compute capability that the code runs on.', capability),
  exclude: text('A compute capability that the code does not run on.', capability),
  fallback_min_ptx: text(
    'Also embeds PTX for the lowest architecture, which the driver can compile for any later GPU.',
    boolean,
  ),
  supported_envs: holder('The platforms that the project builds on. With none listed, all.', 'env* safe'),
  env: holder('One platform. A part that is left out matches everything.', 'arch platform'),
  arch: text('The kind of processor.', processor),
  platform: text('The operating system.', system),
  safe: text('Marks the project as fit for safety builds. It does not affect the build here.', boolean),
  required_dependencies: holder('Libraries and GPU features that the project needs.', 'dependency*'),
  dependency: text('A library or GPU feature. It brings the libraries and flags that go with it.', {
    ...oneOf(
      Object.fromEntries(Object.entries(dependencies).map(([name, { description }]) => [name, `${description}.`])),
    ),
    expected: 'a dependency such as CUBLAS or GL; other libraries go in <libraries>',
  }),
  files: holder('Data files that the program reads.', 'file*'),
  file: text('A data file, relative to the manifest.'),
  qatests: holder('The runs that test the program.', 'qatest*'),
  qatest: text('The arguments of one run. Exit code 0 passes, 2 is waived, and any other fails.'),
  cuda_api_list: holder(
    'The CUDA functions that the sources call. It serves browsing and does not affect the build.',
    'driver* toolkit*',
  ),
  toolkit: text('A function of the runtime API, such as `cudaMalloc`.'),
  driver: text('A function of the driver API, such as `cuMemAlloc`.'),
  cleanextras: holder("Files that the program's runs leave behind.", 'clean*'),
  clean: text('A file or a pattern, such as `*.pgm`.'),
  postbuildevent: { ...holder('Shell commands that go with the build.', 'event* eventclean*'), attributes: { os } },
  event: text('A shell command that runs after a build.', {}, { os }),
  eventclean: text('A shell command that undoes it when cleaning.', {}, { os }),
  keyconcepts: holder('The ideas that the project shows.', 'concept*'),
  concept: text('An idea that the project shows.', {}, { level: { ...level, required: true } }),
  keywords: holder('Words to find the project by.', 'keyword*'),
  keyword: text('A word to find the project by.'),
  scopes: holder('The groups that list the project.', 'scope*'),
  scope: text('A group, as a rank and a heading: `1:CUDA Basic Topics`.', {
    open: true,
    choices: Object.fromEntries(
      [
        '1:CUDA Basic Topics',
        '1:CUDA Advanced Topics',
        '1:Performance Strategies',
        '2:Graphics Interop',
        '2:Image Processing',
        '3:Linear Algebra',
      ].map((scope) => [scope, '']),
    ),
  }),

  'primary-file': text('The file to open first. By default, the name with `.cu` or `.cpp`.'),
  cudaapi: text('A CUDA function that the sources call.'),
  minspec: text('The oldest GPU that the code runs on, such as `SM 2.0`.'),
  'nvcc-compiler': text('Options for nvcc.', {}, perSource),
  'gcc-compiler': text('Options for the host compiler.', {}, perSource),
  'supported-env': text(
    'The platforms that the project builds on, as `OS:processor`, separated by commas. Either part may be left out.',
  ),
  scopeList: text('The groups that list the project, separated by commas.'),
  'no-nsight-eclipse': text('Hides the project from Nsight Eclipse.'),
  recipe: { doc: 'Notes that no build reads.', anyContent: true },
  screenshot: text('A picture for the old samples browser.'),
  userguide: text('The path of a user guide.'),
  video: text('The address of a video.'),
};

const doc = 'A CUDA project: what to build, from which files, and for which GPUs.';

/** Toolkits 7.5 to 12.5. Elements of the flat dialect are known here too, so that they get a finding of their own. */
export const nestedManifest: Vocabulary = {
  roots: { entry: 'entry' },
  types: {
    ...types,
    entry: {
      doc,
      children: { ...children(`${shared} keyconcepts ${nestedOnly}`), ...children(`${flatOnly} ${browserOnly}`, true) },
    },
  },
};

/** Toolkit 6.0 and before. Real files mix in nested elements, so this accepts all that the nested vocabulary does. */
export const flatManifest: Vocabulary = {
  roots: { entry: 'entry' },
  types: {
    ...types,
    entry: {
      doc,
      children: {
        ...children(`${shared} keyconcepts* ${flatOnly}`),
        ...children(`${nestedOnly} ${browserOnly}`, true),
      },
    },
    keywords: { ...text('Words to find the project by, separated by commas.'), children: children('keyword*', true) },
    keyconcepts: { ...text('An idea that the project shows.', {}, { level }), children: children('concept*', true) },
  },
};

export const flatElements: ReadonlySet<string> = new Set(Object.keys(children(flatOnly)));
export const nestedElements: ReadonlySet<string> = new Set(Object.keys(children(nestedOnly)));
