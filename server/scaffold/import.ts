import fs from 'node:fs';
import path from 'node:path';
import { allSources } from '../build/recipe';
import { UserError } from '../errors';
import { isFile, isFolder, isInside, withSlashes } from '../files';
import type { Project } from '../project/project';
import { isSource, listProjectFiles } from '../project/sources';
import { applyEdits } from '../xml/edits';
import { relocatedManifest } from './relocate';
import {
  commonFolder,
  filesIn,
  followIncludes,
  isCMakeFile,
  isCode,
  namedData,
  readBytesAsText,
  relativeFolders,
  upwardPaths,
  type Reference,
} from './references';
import { writeProject, type Contents } from './write';

export interface Imported {
  /** What came from outside the project's folder, by its new relative path. */
  brought: string[];
  /** What was not copied, and why. */
  notes: string[];
}

/** Holds what came from elsewhere in the checkout, laid out as it was there. */
const externalFolder = 'external';
const isLicence = (file: string): boolean => /^(licen[cs]e|copying)(\.\w+)?$/i.test(path.basename(file));
const isOtherBuildFile = (file: string): boolean => /^Makefile$|\.(sln|vcxproj|mk)$/.test(path.basename(file));

interface Survey {
  own: string[];
  /** Outside the folder: what the build reads, and what the program reads. */
  needed: string[];
  data: string[];
  /** The paths to rewrite, by the file that holds them. */
  references: Map<string, Reference[]>;
}

function survey(project: Project): Survey {
  const { folder, kind } = project;
  const absolute = (files: string[]): string[] => files.map((file) => path.resolve(folder, file));
  const sources = absolute(allSources(project));
  const listed = absolute(listProjectFiles(folder));
  // In a folder of exercises, the other sources are other programs.
  const own = listed.filter((file) => kind !== 'sources' || !isSource(file) || sources.includes(file));
  const inCMake = new Map(
    own.filter(isCMakeFile).map((file) => [file, upwardPaths(readBytesAsText(file), path.dirname(file))]),
  );
  const inFlags = project.flags.flatMap(({ value }) => value.flatMap((word) => upwardPaths(word, folder, withSlashes)));
  const mentioned = [...inFlags, ...(kind === 'cmake' ? [...inCMake.values()].flat() : [])].map(({ target }) => target);
  const searched = [
    ...relativeFolders(
      project,
      project.includePaths.map(({ value }) => value),
    ),
    ...mentioned.filter(isFolder),
  ];
  const named = [
    ...sources,
    ...absolute(project.extraFiles),
    ...mentioned,
    ...mentioned.flatMap(filesIn).filter((file) => file.endsWith('.cmake')),
    ...relativeFolders(
      project,
      project.libraryPaths.map(({ value }) => value),
    )
      .flatMap(filesIn)
      .filter((file) =>
        project.libraries.some(({ value }) => [value, `lib${value}`].includes(path.basename(file).split('.')[0] ?? '')),
      ),
  ].filter(isFile);
  const includes = followIncludes([...own, ...named].filter(isCode), searched);
  const ownCode = own.filter(isCode).map((file) => ({ file, text: readBytesAsText(file) }));
  const references = new Map([...includes, ...inCMake]);
  for (const { file, text } of ownCode) {
    const isInclude = ({ start }: Reference): boolean =>
      includes.get(file)?.some((include) => include.start === start) === true;
    const literals = upwardPaths(text, folder).filter(
      (found) => text[found.start - 1] === '"' && !isInclude(found) && isFile(found.target),
    );
    references.set(file, [
      ...(includes.get(file) ?? []),
      ...literals.map((literal) => ({ ...literal, atRunTime: true })),
    ]);
    named.push(...literals.map(({ target }) => target));
  }
  const all = [...new Set([...named, ...includes.keys()])];
  const isOutside = (file: string): boolean => !isInside(folder, file);
  const data = [
    ...absolute(project.dataFiles).filter(isFile),
    ...namedData(searched, [...ownCode.map(({ text }) => text), ...project.tests.flat()]),
  ];
  return {
    own: [...new Set([...own, ...all.filter((file) => !isOutside(file))])],
    needed: all.filter(isOutside),
    data: [...new Set(data)].filter((file) => isOutside(file) && !all.includes(file)),
    references,
  };
}

/** The nearest repository or licensed package around the project; failing that, what holds the code that it compiles. */
function checkoutOf({ folder }: Project, needed: string[]): string {
  const least = commonFolder(folder, needed.filter(isCode));
  for (let current = least; current !== path.dirname(current); current = path.dirname(current)) {
    if (fs.existsSync(path.join(current, '.git')) || (current !== folder && filesIn(current).some(isLicence)))
      return current;
  }
  return least;
}

/**
 * Copies a project into `destination` with the headers, sources and data that it uses from elsewhere in its checkout,
 * and rewrites the paths that led there.
 */
export function importProject(project: Project, destination: string): Imported {
  const { folder, errors } = project;
  if (errors[0]) throw new UserError(`${project.name} cannot be imported. ${errors[0].message}`);
  if (isInside(folder, destination))
    throw new UserError(`${destination} is inside the project itself. Choose another folder.`);
  const { own, needed, data, references } = survey(project);
  const checkout = checkoutOf(project, needed);
  const realCheckout = fs.realpathSync(checkout);
  const notes: string[] = [];
  const mayCopy = (file: string): boolean => {
    const real = fs.realpathSync(file);
    const isPrivate = !isInside(realCheckout, real) || /(^|[\\/])\./.test(path.relative(realCheckout, real));
    if (isPrivate) notes.push(`Left out ${real}, which is hidden or lies outside ${checkout}.`);
    return !isPrivate;
  };

  /** Where a file or folder of the checkout goes, relative to the destination. */
  const placeOf = (file: string): string =>
    withSlashes(
      isInside(folder, file) ? path.relative(folder, file) : path.join(externalFolder, path.relative(checkout, file)),
    );
  const stale = own.filter(
    (file) => needed.length > 0 && isOtherBuildFile(file) && /\.\.[\\/]|\.vcxproj/.test(readBytesAsText(file)),
  );
  if (stale.length > 0)
    notes.push(`Left out build files that work only in the checkout: ${stale.map(placeOf).join(', ')}.`);
  const places = new Map(
    [...own.filter((file) => !stale.includes(file)), ...needed].filter(mayCopy).map((file) => [file, placeOf(file)]),
  );
  // Programs look for data in their working directory and its data folder.
  const loose = [
    ...data.filter(mayCopy).map((file) => [file, `data/${path.basename(file)}`] as const),
    ...filesIn(checkout)
      .filter(isLicence)
      .filter(mayCopy)
      .map((file) => [file, path.basename(file)] as const),
  ];
  for (const [file, place] of loose) if (![...places.values()].includes(place)) places.set(file, place);

  const copied = [...places.keys()];
  const moved = (target: string): string | undefined =>
    places.get(target) ??
    (isInside(checkout, target) && copied.some((file) => isInside(target, file) && !isInside(folder, file))
      ? placeOf(target)
      : undefined);
  const contents: Contents = new Map();
  for (const [file, place] of places) {
    if (contents.has(place)) throw new UserError(`${project.name} already has a ${place}, where ${file} would go.`);
    contents.set(place, rewritten(file, place, references.get(file) ?? [], moved));
  }
  const brought = [...places].filter(([file]) => !isInside(folder, file));
  if (project.kind === 'manifest') {
    const compiled = allSources(project).map((source) => path.resolve(folder, source));
    const onlyIncluded = brought
      .filter(([file]) => isSource(file) && !compiled.includes(file))
      .map(([, place]) => place);
    contents.set(placeOf(project.file), relocatedManifest(project, moved, onlyIncluded));
  }
  writeProject(destination, contents, /^(readme|licen[cs]e|copying)(\.\w+)?$/i);
  return { brought: brought.map(([, place]) => place), notes };
}

function rewritten(
  file: string,
  place: string,
  references: Reference[],
  moved: (target: string) => string | undefined,
): Uint8Array | { copyOf: string } {
  const text = references.length > 0 ? readBytesAsText(file) : '';
  const edits = references.flatMap(({ start, end, target, atRunTime }) => {
    const now = moved(target);
    const written = text.slice(start, end);
    if (now === undefined || !written.includes('..')) return [];
    const relative = path.posix.relative(atRunTime ? '' : path.posix.dirname(place), now);
    return [{ start, end, text: Buffer.from(relative + (written.endsWith('/') ? '/' : '')).toString('latin1') }];
  });
  return edits.length > 0 ? Buffer.from(applyEdits(text, edits), 'latin1') : { copyOf: file };
}
