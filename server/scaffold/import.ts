import fs from 'node:fs';
import path from 'node:path';
import { allSources } from '../build/recipe';
import { testArgsName } from '../cmake/test-args';
import { UserError } from '../errors';
import { manifestText } from '../export/manifest';
import { isInside, withSlashes } from '../files';
import type { Project } from '../project/project';
import { isSource } from '../project/sources';
import { manifestName } from '../project/walk';
import { applyEdits } from '../xml/edits';
import { readXmlText } from '../xml/read';
import { filesIn, readBytesAsText, type Reference } from './references';
import { relocatedManifest } from './relocate';
import { checkoutOf, isLicence, survey } from './survey';
import { writeProject, type Contents } from './write';

export interface Imported {
  /** What came from outside the project's folder, by its new relative path. */
  brought: string[];
  /** What was not copied, and why. */
  notes: string[];
}

/** Holds what came from elsewhere in the checkout, laid out as it was there. */
const externalFolder = 'external';
const isOtherBuildFile = (file: string): boolean => /^Makefile$|\.(sln|vcxproj|mk)$/.test(path.basename(file));

/**
 * Copies a project into `destination` with the headers, sources and data that it uses from elsewhere in its checkout,
 * and rewrites the paths that led there.
 */
export function importProject(project: Project, destination: string): Imported {
  const { folder, errors } = project;
  if (errors[0]) throw new UserError(`${project.name} cannot be imported. ${errors[0].message}`);
  if (project.cmake && project.cmake.root !== folder)
    throw new UserError(
      `${project.name} is part of the CMake project in ${project.cmake.root}, and does not build alone.`,
    );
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
  for (const { target } of references.get(project.file) ?? []) {
    if (project.kind === 'cmake' && fs.existsSync(target) && !isInside(folder, target) && moved(target) === undefined)
      notes.push(
        `CMakeLists.txt still names ${withSlashes(path.relative(folder, target))}, from which nothing was copied.`,
      );
  }
  const brought = [...places].filter(([file]) => !isInside(folder, file));
  // Nothing would infer that a project's headers are now in the external folder.
  const needsManifest = project.kind === 'sources' && needed.some((file) => places.has(file));
  if (project.kind === 'manifest' || needsManifest) {
    const compiled = allSources(project).map((source) => path.resolve(folder, source));
    const onlyIncluded = (needsManifest ? [...places] : brought)
      .filter(([file]) => isSource(file) && !compiled.includes(file))
      .map(([, place]) => place);
    const text = needsManifest ? manifestText({ ...project, folder: destination }) : readXmlText(project.file);
    contents.set(
      needsManifest ? manifestName : placeOf(project.file),
      relocatedManifest(project, text, moved, onlyIncluded),
    );
  }
  if (project.kind === 'cmake' && !contents.has(testArgsName) && project.tests.length > 0) {
    const entry = { runs: project.tests.map((args) => ({ args })), min_gpus: project.gpusNeeded };
    contents.set(testArgsName, Buffer.from(`${JSON.stringify({ [project.name]: entry }, null, 2)}\n`));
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
