import path from 'node:path';
import { withSlashes } from '../files';
import type { Project } from './project';

/** A program of which nothing is known yet. */
export function blankProject(identity: Pick<Project, 'kind' | 'file' | 'folder' | 'name'>): Project {
  return {
    ...identity,
    type: 'exe',
    errors: [],
    sources: [],
    ptxSources: [],
    staticLibraries: [],
    separateCompilation: false,
    flags: [],
    includePaths: [],
    libraryPaths: [],
    libraries: [],
    dependencies: [],
    architectures: [],
    architectureLimits: { include: [], exclude: [] },
    embedLowestPtx: false,
    environments: [],
    postBuild: [],
    postClean: [],
    tests: [],
    dataFiles: [],
    extraFiles: [],
    about: { concepts: [], keywords: [], scopes: [], apis: [] },
  };
}

/** Absolute paths as a project lists them, each once. */
export const relativeTo = (folder: string, files: Iterable<string>): string[] =>
  [...new Set(files)].map((file) => withSlashes(path.relative(folder, file)) || '.');
