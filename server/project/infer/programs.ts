import path from 'node:path';
import { isInside } from '../../files';
import { blankProject, relativeTo } from '../blank';
import type { Project } from '../project';
import { aboutFromReadme } from '../readme';
import { isCudaSource, stemOf } from '../sources';
import { gather } from './gather';
import type { Unit } from './includes';
import { needsOf, usesCuda } from './needs';
import { outlineOfFile } from './outline';
import { sourcesIn, surroundingsOf } from './surroundings';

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
  const helpers = around.helpers.filter((file) => !outlineOfFile(file).hasMain);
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
