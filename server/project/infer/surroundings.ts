import path from 'node:path';
import { listfileName } from '../../cmake/listfile';
import { entriesOf, isFile, isFolder } from '../../files';
import { isSource } from '../sources';
import { ancestorsOf, foldersIn, manifestName } from '../walk';
import { createUnitReader, type Unit } from './includes';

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

export const sourcesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter(({ name }) => isSource(name) && !name.startsWith('.'))
    .map(({ name }) => path.join(folder, name))
    .filter(isFile);

/** The sources of one folder, and what lies around them. */
export interface Surroundings {
  folder: string;
  unitOf: (file: string) => Unit;
  /** The sources, here and below, that no source here includes. */
  helpers: string[];
  /** The sources that may implement a header from elsewhere: those beside it, and in the src beside its include. */
  helpersFor: (header: string) => string[];
}

/** The files in and below a folder, less those of other projects. */
function filesBelow(folder: string, sourceFolder = folder): string[] {
  const files: string[] = [];
  const isOwn = (place: string, names: string[]): boolean =>
    place === folder || place === sourceFolder || !names.some((name) => name === manifestName || name === listfileName);
  let count = 0;
  for (const { folder: place, files: names } of foldersIn(folder, isOwn)) {
    if (count++ >= mostFolders) break;
    for (const name of names) files.push(path.join(place, name));
  }
  return files;
}

function sourcesForHeadersIn(place: string): string[] {
  const top = [place, ...ancestorsOf(place).slice(0, 2)].find((above) => /^inc(lude)?$/.test(path.basename(above)));
  const beside = top ? ['src', 'source'].flatMap((name) => filesBelow(path.join(top, '..', name))) : [];
  return [...sourcesIn(place), ...beside.filter(isSource)];
}

export function surroundingsOf(sourceFolder: string): Surroundings {
  const folder = projectFolderOf(sourceFolder);
  const files = filesBelow(folder, sourceFolder);
  const unitOf = createUnitReader(folder, files);
  const notIncluded = (sources: string[], includers = sources): string[] => {
    const included = new Set(includers.flatMap((file) => [...unitOf(file).outlines.keys()].slice(1)));
    return sources.filter((file) => !included.has(file));
  };
  const near = sourcesIn(sourceFolder);
  const elsewhere = new Map<string, string[]>();
  const helpersFor = (header: string): string[] => {
    const place = path.dirname(header);
    const sources = elsewhere.get(place) ?? notIncluded(sourcesForHeadersIn(place));
    elsewhere.set(place, sources);
    return sources;
  };
  return { folder, unitOf, helpers: notIncluded([...new Set([...near, ...files.filter(isSource)])], near), helpersFor };
}
