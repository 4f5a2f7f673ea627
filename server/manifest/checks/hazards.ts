import path from 'node:path';
import { hazardIn } from '../../build/shell-safety';
import { withSlashes } from '../../files';
import { attempt } from '../../language/disk';
import type { Finding } from '../../language/language';
import { isCudaSource, stemOf } from '../../project/sources';
import { splitManifestWords } from '../../project/words';
import type { Span } from '../../xml/tree';
import { applicable, type Context } from '../context';
import { holdsFolder, hostFlagsOf, isNameATitle } from '../meaning';
import type { Value } from '../model';
import { expanded } from '../paths';
import { projectSources } from '../sources';

/** Names, paths and macros that the build refuses to give to nvcc. Flags have a check of their own. */
export function checkHazards(context: Context): Finding[] {
  const { manifest, document } = context;
  const each = (values: (Value | undefined)[], hazardOf: (text: string) => string | undefined): Finding[] =>
    applicable(
      context,
      values.filter((value) => value !== undefined),
    ).flatMap(({ text, element }) => findingAt(element.textSpan, hazardOf(text)));
  // A name with a folder in it is an invalid value already.
  const inName = (text: string): string | undefined => (holdsFolder(text) ? undefined : hazardIn(text, 'name'));
  return [
    ...findingAt(document.root?.nameSpan, hazardInSources(context)),
    ...each(isNameATitle(manifest) ? [] : [manifest.name], inName),
    ...each(
      manifest.staticLibraries.map(({ target }) => target),
      (text) => inName(stemOf(text)),
    ),
    ...each([...manifest.includePaths, ...manifest.libraryPaths], (text) =>
      hazardIn(expanded(context, text) ?? '', 'folder'),
    ),
    ...each(manifest.libraries, (text) => hazardIn(text, 'bare')),
    ...each(manifest.defines, (text) => hazardIn(text, 'macro')),
    ...each(manifest.hostFlags, (text) =>
      hazardIn(hostFlagsOf(attempt(() => splitManifestWords(text)) ?? []).join(' '), 'bare'),
    ),
  ];
}

function findingAt(span: Span | undefined, message: string | undefined): Finding[] {
  return span && message ? [{ ...span, severity: 'error', code: 'unsafe-argument', message }] : [];
}

function hazardInSources(context: Context): string | undefined {
  const { folder = '', disk } = context;
  for (const source of projectSources(context)) {
    const hazard =
      hazardIn(`${withSlashes(folder)}/${source}`, 'path') ??
      (isCudaSource(source) ? hazardIn(path.posix.basename(source), 'name') : undefined);
    if (hazard && disk.kindOf(path.resolve(folder, source))) return hazard;
  }
  return undefined;
}
