import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors';
import { attempt } from '../language/disk';
import { languageByName, languageByRoot } from '../language/recognise';
import { readXmlText } from '../xml/read';

/** The files that `paths` stand for: a file itself, a source's manifest, and a folder's manifests and rule files. */
export function filesToCheck(paths: string[]): string[] {
  return [...new Set(paths.flatMap((given) => filesAt(path.resolve(given))))];
}

function filesAt(target: string): string[] {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${target} does not exist.`);
  if (!stats.isDirectory()) return [target];
  const found = readdirSync(target, { recursive: true, encoding: 'utf8' }).map((name) => path.join(target, name));
  return found.filter(isRecognised).sort();
}

function isRecognised(file: string): boolean {
  if (!/\.(xml|xaml|rules)$/i.test(file)) return false;
  return (languageByName(file) ?? languageByRoot(attempt(() => readXmlText(file)) ?? '')) !== undefined;
}
