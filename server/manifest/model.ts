import { attributeOf, select, type XmlElement } from '../xml/tree';

/** An element's text, with the attributes that limit it to a platform or to one source. */
export interface Value {
  text: string;
  element: XmlElement;
  os?: string;
  arch?: string;
  file?: string;
  framework: boolean;
}

/** A missing part matches everything. */
export interface Environment {
  platform?: string;
  arch?: string;
}

/** What a manifest says, in either dialect. Empty elements are left out, and nothing is interpreted. */
export interface Manifest {
  name?: Value;
  title?: Value;
  description?: Value;
  whitepaper?: Value;
  type?: Value;
  primaryFile?: Value;
  extraSources: Value[];
  ignoredSources: Value[];
  /** Headers and other files that belong to the project but are not compiled. */
  extraFiles: Value[];
  ptxSources: Value[];
  flags: Value[];
  hostFlags: Value[];
  defines: Value[];
  deviceCompilation?: Value;
  staticLibraries: { objects: Value[]; target?: Value }[];
  includePaths: Value[];
  libraryPaths: Value[];
  libraries: Value[];
  architectures: Value[];
  supportedArchitectures: { from?: Value; include: Value[]; exclude: Value[] };
  fallbackMinPtx?: Value;
  environments: Environment[];
  dependencies: Value[];
  dataFiles: Value[];
  /** Unlike the others, an empty one counts: it is a run with no arguments. */
  tests: Value[];
  apis: Value[];
  postBuild: Value[];
  postClean: Value[];
  concepts: string[];
  keywords: string[];
  scopes: string[];
}

function valueOf(element: XmlElement): Value {
  const attribute = (name: string): string | undefined => attributeOf(element, name)?.value.trim() || undefined;
  const framework = attribute('framework')?.toLowerCase() === 'true';
  return {
    text: element.text,
    element,
    os: attribute('os'),
    arch: attribute('arch'),
    file: attribute('file'),
    framework,
  };
}

/** Reads the `entry` element. The dialects are read together, so a file that mixes them loses nothing. */
export function readManifest(root: XmlElement | undefined): Manifest {
  const below = (parent: XmlElement | undefined, ...paths: string[]): Value[] =>
    paths
      .flatMap((path) => select(parent, ...path.split('/')))
      .filter(({ text }) => text)
      .map(valueOf);
  const all = (...paths: string[]): Value[] => below(root, ...paths);
  const one = (...paths: string[]): Value | undefined => all(...paths)[0];
  const texts = (path: string): string[] => all(path).map(({ text }) => text);
  const commaSeparated = (path: string): string[] =>
    texts(path)
      .flatMap((text) => text.split(',').map((item) => item.trim()))
      .filter(Boolean);
  const withEventOs = (event: Value): Value => ({
    ...event,
    os: event.os ?? (event.element.parent && valueOf(event.element.parent).os),
  });

  return {
    name: one('name'),
    title: one('title'),
    description: one('description'),
    whitepaper: one('whitepaper'),
    type: one('type'),
    primaryFile: one('primary_file', 'primary-file'),
    extraSources: all('sources/extracompilation'),
    ignoredSources: all('sources/ignore'),
    extraFiles: all('sources/extraheader', 'sources/extranone'),
    ptxSources: all('ptx'),
    flags: all('cflags/flag', 'nvcc-compiler'),
    hostFlags: all('gcc-compiler'),
    defines: all('additional_preprocessor/preprocessor'),
    deviceCompilation: one('devicecompilation'),
    staticLibraries: select(root, 'compilations', 'static').map((library) => ({
      objects: below(library, 'src'),
      target: below(library, 'target')[0],
    })),
    includePaths: all('includepaths/path', 'include-path'),
    libraryPaths: all('librarypaths/path', 'library-path'),
    libraries: all('libraries/library', 'library'),
    architectures: all('sm-arch'),
    supportedArchitectures: {
      from: one('supported_sm_architectures/from', 'minspec'),
      include: all('supported_sm_architectures/include'),
      exclude: all('supported_sm_architectures/exclude'),
    },
    fallbackMinPtx: one('fallback_min_ptx'),
    environments: [
      ...select(root, 'supported_envs', 'env').map((env) => ({
        platform: below(env, 'platform')[0]?.text,
        arch: below(env, 'arch')[0]?.text,
      })),
      ...commaSeparated('supported-env').map((token) => {
        const [platform, arch] = token.split(':').map((part) => part.trim() || undefined);
        return { platform, arch };
      }),
    ],
    dependencies: all('required_dependencies/dependency'),
    dataFiles: all('files/file'),
    tests: select(root, 'qatests', 'qatest').map(valueOf),
    apis: all('cuda_api_list/toolkit', 'cuda_api_list/driver', 'cudaapi'),
    postBuild: all('postbuildevent/event').map(withEventOs),
    postClean: all('postbuildevent/eventclean').map(withEventOs),
    concepts: [...texts('keyconcepts/concept'), ...texts('keyconcepts')],
    keywords: [...texts('keywords/keyword'), ...commaSeparated('keywords')],
    scopes: [...texts('scopes/scope'), ...commaSeparated('scope')].map((scope) => scope.replace(/^\d+:\s*/, '')),
  };
}
