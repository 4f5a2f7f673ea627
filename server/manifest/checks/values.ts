import { messageOf } from '../../errors';
import type { Finding } from '../../language/language';
import { normalizePath } from '../../project/sources';
import { splitManifestWords } from '../../project/words';
import { parseArchitecture } from '../../toolchain/architecture';
import { removeElement } from '../../xml/edits';
import type { Context } from '../context';
import { holdsFolder, isNameATitle } from '../meaning';
import type { Value } from '../model';

/** Values that keep a build from starting, and that no pattern in the vocabulary can describe. */
export function checkValues({ manifest }: Context): Finding[] {
  const invalid = ({ element }: Value, message: string): Finding[] => [
    { ...element.textSpan, severity: 'error', code: 'invalid-value', message },
  ];
  const outputs = [
    isNameATitle(manifest) ? undefined : manifest.name,
    ...manifest.staticLibraries.map(({ target }) => target),
  ];
  return [
    ...outputs.flatMap((value) =>
      value && holdsFolder(value.text)
        ? invalid(value, `"${value.text}" names a file to build, so it cannot hold a folder.`)
        : [],
    ),
    ...[...manifest.flags, ...manifest.hostFlags, ...manifest.tests].flatMap((value) => {
      try {
        splitManifestWords(value.text);
        return [];
      } catch (error) {
        return invalid(value, messageOf(error));
      }
    }),
  ];
}

export function checkDuplicates({ manifest, document }: Context): Finding[] {
  const lists: [Value[], (text: string) => string | undefined][] = [
    [manifest.architectures, parseArchitecture],
    [manifest.apis, String],
    // The linker reads a static library once, so naming one twice can be deliberate.
    [manifest.libraries, (text) => (text.includes('_static') ? undefined : text)],
    [manifest.dependencies, (text) => text.toLowerCase()],
    [manifest.defines, String],
    [manifest.includePaths, normalizePath],
    [manifest.libraryPaths, normalizePath],
    [manifest.dataFiles, normalizePath],
    [manifest.extraSources, normalizePath],
    [manifest.ignoredSources, normalizePath],
  ];
  return lists.flatMap(([values, keyOf]) => {
    const seen = new Map<string, Value>();
    return values.flatMap((value): Finding[] => {
      const { text, element, os, arch, framework } = value;
      const key = keyOf(text) && [keyOf(text), os, arch, framework].join('\n');
      const first = key && seen.get(key);
      if (key && !first) seen.set(key, value);
      if (!first) return [];
      return [
        {
          ...element.textSpan,
          severity: 'info',
          code: 'duplicate-entry',
          message: `${text} is already listed.`,
          tag: 'unnecessary',
          related: [{ ...first.element.textSpan, message: 'The first entry.' }],
          fixes: [{ title: `Remove the second ${text}`, edits: () => [removeElement(document, element)] }],
        },
      ];
    });
  });
}

/** A decoder leaves U+FFFD for bytes that are not valid in the encoding that it was given. */
export function checkEncoding({ document }: Context): Finding[] {
  const start = document.text.indexOf('\ufffd');
  const message =
    'This character could not be read: the file is not saved in the encoding that it declares (by default UTF-8).';
  return start < 0 ? [] : [{ start, end: start + 1, severity: 'warning', code: 'wrong-encoding', message }];
}
