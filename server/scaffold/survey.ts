import fs from 'node:fs';
import path from 'node:path';
import { allSources } from '../build/recipe';
import { isFile, isFolder, isInside, withSlashes } from '../files';
import type { Entry, Project } from '../project/project';
import { isCode, isSource, listProjectFiles } from '../project/sources';
import { ancestorsOf } from '../project/walk';
import {
  filesIn,
  followIncludes,
  isCMakeFile,
  namedData,
  readBytesAsText,
  relativeFolders,
  upwardPaths,
  type Reference,
} from './references';

export const isLicence = (file: string): boolean => /^(licen[cs]e|copying)(\.\w+)?$/i.test(path.basename(file));

/** What a project is made of. All paths are absolute. */
interface Survey {
  own: string[];
  /** Outside the folder, and named by a path. */
  needed: string[];
  /** Outside the folder, and found by the program under its name. */
  data: string[];
  /** The paths to rewrite, by the file that holds them. */
  references: Map<string, Reference[]>;
}

const valuesOf = (entries: Entry[]): string[] => entries.map(({ value }) => value);

function libraryFiles(project: Project): string[] {
  const stems = valuesOf(project.libraries).flatMap((name) => [name, `lib${name}`]);
  const candidates = relativeFolders(project, valuesOf(project.libraryPaths)).flatMap(filesIn);
  return candidates.filter((file) => stems.some((stem) => path.basename(file).startsWith(`${stem}.`)));
}

/** The files that a source opens by a path that leads out of the working directory. */
function openedFiles(text: string, folder: string, includes: Reference[] = []): Reference[] {
  return upwardPaths(text, folder)
    .filter(({ start, target }) => text[start - 1] === '"' && isFile(target))
    .filter(({ start }) => !includes.some((include) => include.start === start))
    .map((literal) => ({ ...literal, atRunTime: true }));
}

export function survey(project: Project): Survey {
  const { folder, kind } = project;
  const absolute = (files: string[]): string[] => files.map((file) => path.resolve(folder, file));
  const sources = absolute(allSources(project));
  // In a folder of exercises, the other sources are other programs, but for a kernel that NVRTC compiles at run time.
  const compiled = kind === 'sources' ? sources.filter(isFile).map(readBytesAsText) : [];
  const isNamed = (file: string): boolean => compiled.some((text) => text.includes(`${path.basename(file)}"`));
  const own = absolute(listProjectFiles(folder)).filter(
    (file) => kind !== 'sources' || !isSource(file) || sources.includes(file) || isNamed(file),
  );
  const listfiles = kind === 'cmake' ? own.filter(isCMakeFile) : [];
  const references = new Map(listfiles.map((file) => [file, upwardPaths(readBytesAsText(file), path.dirname(file))]));
  const pathsIn = (words: string[]): Reference[] => words.flatMap((word) => upwardPaths(word, folder, withSlashes));
  const inFlags = pathsIn(project.flags.flatMap(({ value }) => value));
  const inTests = kind === 'manifest' ? pathsIn(project.tests.flat()) : [];
  const mentioned = [inFlags, ...references.values()].flat().map(({ target }) => target);
  const modules = mentioned.flatMap(filesIn).filter((file) => file.endsWith('.cmake'));
  const named = [
    ...sources,
    ...absolute(project.extraFiles),
    ...mentioned,
    ...inTests.map(({ target }) => target),
    ...modules,
    ...libraryFiles(project),
  ].filter(isFile);

  const searched = [...relativeFolders(project, valuesOf(project.includePaths)), ...mentioned.filter(isFolder)];
  for (const [file, includes] of followIncludes([...own, ...named].filter(isCode), searched))
    references.set(file, includes);
  const code = new Map(own.filter(isCode).map((file) => [file, readBytesAsText(file)]));
  for (const [file, text] of code) references.get(file)?.push(...openedFiles(text, folder, references.get(file)));

  const used = [...references.values()].flat().map(({ target }) => target);
  const all = new Set([...own, ...named, ...used.filter(isFile)]);
  const data = new Set([
    ...absolute(project.dataFiles),
    ...namedData(searched, [...code.values(), ...project.tests.flat()]),
  ]);
  return {
    own: [...all].filter((file) => isInside(folder, file)),
    needed: [...all].filter((file) => !isInside(folder, file)),
    data: [...data].filter((file) => isFile(file) && !isInside(folder, file) && !all.has(file)),
    references,
  };
}

/** The repository around the project; else the licensed package, or just the folder, that holds the code it compiles. */
export function checkoutOf({ folder }: Project, needed: string[]): string {
  const above = ancestorsOf(folder);
  const least =
    [folder, ...above].find((place) => needed.filter(isCode).every((file) => isInside(place, file))) ?? folder;
  const isRepository = (place: string): boolean => fs.existsSync(path.join(place, '.git'));
  if (least === folder && isRepository(folder)) return folder;
  return (
    above.find(isRepository) ?? above.find((place) => isInside(place, least) && filesIn(place).some(isLicence)) ?? least
  );
}
