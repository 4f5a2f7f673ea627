import path from 'node:path';
import { listfileName } from '../../cmake/listfile';
import { entriesOf, isFile, isFolder, isInside } from '../../files';
import { blankProject, relativeTo } from '../blank';
import type { Project } from '../project';
import { aboutFromReadme } from '../readme';
import { isCudaSource, isSource, stemOf } from '../sources';
import { foldersIn, manifestName } from '../walk';
import { createUnitReader, type Unit } from './includes';
import { needsOf, usesCuda } from './needs';
import { outlineOfFile } from './outline';

/** A lone file in a home folder must not make a project of everything below it. */
const mostFolders = 200;

/** The project's folder for sources in `folder`: the one above, in the usual layout of src beside include or data. */
function projectFolderOf(folder: string): string {
  const above = path.dirname(folder);
  const isLayout =
    /^(src|source)$/.test(path.basename(folder)) &&
    ['include', 'inc', 'data'].some((name) => isFolder(path.join(above, name)));
  return isLayout ? above : folder;
}

const sourcesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter(({ name }) => isSource(name) && !name.startsWith('.'))
    .map(({ name }) => path.join(folder, name))
    .filter(isFile);

/** The sources of one folder, and what lies around them. */
interface Surroundings {
  folder: string;
  unitOf: (file: string) => Unit;
  /** The sources, here and below, that no source here includes. */
  helpers: string[];
}

function surroundingsOf(sourceFolder: string): Surroundings {
  const folder = projectFolderOf(sourceFolder);
  const files: string[] = [];
  const isOwn = (place: string, names: string[]): boolean =>
    place === folder || place === sourceFolder || !names.some((name) => name === manifestName || name === listfileName);
  let count = 0;
  for (const { folder: place, files: names } of foldersIn(folder, isOwn)) {
    if (count++ < mostFolders) files.push(...names.map((name) => path.join(place, name)));
    else break;
  }
  const unitOf = createUnitReader(folder, files);
  const near = sourcesIn(sourceFolder);
  const included = new Set(near.flatMap((file) => [...unitOf(file).outlines.keys()].slice(1)));
  const helpers = [...new Set([...near, ...files.filter(isSource)])].filter((file) => !included.has(file));
  return { folder, unitOf, helpers };
}

/** The source that goes with a header from elsewhere, such as ../common/timer.cpp for timer.h. */
const companionsOf = (header: string): string[] =>
  ['cu', 'cpp', 'cc', 'cxx', 'c'].map((extension) => header.replace(/\.\w+$/, `.${extension}`)).filter(isFile);

/** Links as a linker does: a source joins if it defines what the program declares, and nothing that it has. */
function gather(main: string, { folder, unitOf, helpers }: Surroundings, takesAll: boolean): Unit[] {
  const units: Unit[] = [];
  const [declared, signatures, seen] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const candidates = new Set(helpers);
  const add = (file: string): void => {
    const unit = unitOf(file);
    units.push(unit);
    for (const [included, outline] of unit.outlines) {
      if (seen.has(included)) continue;
      seen.add(included);
      for (const name of outline.declared) declared.add(name);
      for (const { isUnique, signature } of outline.definitions) if (isUnique) signatures.add(signature);
      if (!isInside(folder, included)) for (const companion of companionsOf(included)) candidates.add(companion);
    }
  };
  const fits = (file: string): boolean => {
    const { hasMain, definitions } = outlineOfFile(file);
    return !seen.has(file) && !hasMain && !definitions.some(({ signature }) => signatures.has(signature));
  };
  const hasHeader = (file: string): boolean => [...seen].some((header) => stemOf(header) === stemOf(file));
  const isNeeded = (file: string): boolean =>
    outlineOfFile(file).definitions.some(({ declaredAs }) => declared.has(declaredAs));
  const isBeside = (file: string): boolean => path.dirname(file) === path.dirname(main);
  for (let next: string | undefined = main; next;) {
    add(next);
    const open = [...candidates].filter(fits).sort((a, b) => Number(isBeside(b)) - Number(isBeside(a)));
    const needed = open.filter(isNeeded);
    next = needed.find(hasHeader) ?? needed[0] ?? (takesAll ? open.find(isBeside) : undefined);
  }
  return units;
}

function projectOf(units: Unit[], folder: string, name: string, type: Project['type']): Project {
  const sources = relativeTo(
    folder,
    units.map(({ file }) => file),
  );
  const headers = units.flatMap(({ outlines }) => [...outlines.keys()].slice(1));
  return {
    // nvcc hands names to a shell.
    ...blankProject({ kind: 'sources', file: units[0]?.file ?? folder, folder, name: name.replace(/[$`"\\,:]/g, '_') }),
    type,
    sources,
    ...needsOf(units, folder),
    extraFiles: relativeTo(
      folder,
      headers.filter((header) => !isInside(folder, header)),
    ),
    about: { ...aboutFromReadme(folder), primaryFile: sources[0] },
  };
}

function nameOfFolder(folder: string): string {
  return path.basename(/^(src|source)$/.test(path.basename(folder)) ? path.dirname(folder) : folder) || 'main';
}

/** A program for each source directly in `sourceFolder` that has a main() and, with its helpers, uses CUDA. */
export function* inferPrograms(sourceFolder: string, only?: string): Generator<Project | undefined> {
  const mains: string[] = [];
  for (const file of sourcesIn(sourceFolder)) {
    if (outlineOfFile(file).hasMain) mains.push(file);
    yield;
  }
  if (mains.length === 0 || (only && !mains.includes(only))) return;
  const around = surroundingsOf(sourceFolder);
  const helpers = around.helpers.filter((file) => !mains.includes(file));
  for (const main of only ? [only] : mains) {
    const units = gather(main, { ...around, helpers }, mains.length === 1);
    const stem = stemOf(main);
    const isWholeFolder = mains.length === 1 && (units.length > 1 || stem === 'main');
    const hasTwin = mains.some((other) => other !== main && path.parse(other).name === stem);
    const name = isWholeFolder ? nameOfFolder(around.folder) : hasTwin ? path.basename(main).replace('.', '-') : stem;
    yield usesCuda(units) ? projectOf(units, around.folder, name, 'exe') : undefined;
  }
}

/** A CUDA source that is part of no program is a library, so that it can be compiled and its kernels inspected. */
export function inferLibrary(file: string): Project | undefined {
  if (!isCudaSource(file)) return undefined;
  const { folder, unitOf } = surroundingsOf(path.dirname(file));
  return projectOf([unitOf(file)], folder, stemOf(file), 'lib');
}
