import fs from 'node:fs';
import path from 'node:path';
import { isFile, isFolder, withSlashes } from '../../files';
import { ancestorsOf } from '../walk';
import { outlineOfFile, type Outline } from './outline';

/** A source with the project's own headers that it includes. */
export interface Unit {
  file: string;
  own: Outline;
  /** By absolute path, the source's own too. */
  outlines: Map<string, Outline>;
  /** The folders that the compiler must be told of to find those headers. */
  includeFolders: Set<string>;
}

const usualFolders = ['include', 'inc', 'common', 'Common', 'common/inc', 'utils'];
const mostLevelsUp = 4;

/** Gives the function that reads a unit. `files` are all those below `folder`. */
export function createUnitReader(folder: string, files: string[]): (file: string) => Unit {
  let searched: string[] | undefined;
  const searchFolders = (): string[] =>
    (searched ??= [
      folder,
      ...[folder, ...ancestorsOf(folder).slice(0, mostLevelsUp)]
        .filter((place) => !/^\/(usr(\/local)?)?$/.test(place))
        .flatMap((place) => usualFolders.map((name) => path.join(place, name)))
        .filter(isFolder),
    ]);
  const homeOf = (name: string, quoted: boolean): string | undefined => {
    const holds = (place: string): boolean => isFile(path.join(place, name));
    const usual = searchFolders().find(holds);
    // In angle brackets, a name such as string.h is more likely the system's than one from some subfolder.
    if (usual || !quoted) return usual;
    const below = files.find((file) => withSlashes(file).endsWith(`/${name}`))?.slice(0, -name.length - 1);
    // Tests and examples use the headers of the src beside them.
    return below ?? [path.join(folder, '../src')].find(holds);
  };

  const units = new Map<string, Unit>();
  const read = (file: string): Unit => {
    const own = outlineOfFile(file);
    const unit: Unit = { file, own, outlines: new Map([[file, own]]), includeFolders: new Set() };
    // Links to folders give one header any number of paths.
    const real = new Set<string>();
    for (const [includer, { includes }] of unit.outlines) {
      for (const { name, quoted } of includes) {
        if (!name.includes('.')) continue;
        const isBeside = quoted && isFile(path.resolve(path.dirname(includer), name));
        const home = isBeside ? path.dirname(includer) : homeOf(name, quoted);
        if (!home) continue;
        if (!isBeside) unit.includeFolders.add(home);
        const header = path.resolve(home, name);
        if (unit.outlines.has(header) || !isFile(header)) continue;
        const identity = fs.realpathSync.native(header);
        if (!real.has(identity)) unit.outlines.set(header, outlineOfFile(header));
        real.add(identity);
      }
    }
    units.set(file, unit);
    return unit;
  };
  return (file) => units.get(file) ?? read(file);
}
