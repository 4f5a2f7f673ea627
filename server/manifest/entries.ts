/** Edits to the lists that a manifest is made of. */
import { appendChildren, escapeXml, insertAfter, removeElement, replaceElement, wrapped } from '../xml/edits';
import { select, type Edit, type XmlDocument, type XmlElement } from '../xml/tree';

export function elementText(name: string, value: string): string {
  return `<${name}>${escapeXml(value)}</${name}>`;
}

/** Takes `removed` out of a list that is not empty, and adds `lines` after what remains. */
export function updateEntries(
  document: XmlDocument,
  all: XmlElement[],
  removed: XmlElement[],
  lines: string[],
): Edit[] {
  const gone = new Set(removed);
  const last = all.findLast((element) => !gone.has(element));
  const [first, ...others] = removed;
  const remove = (elements: XmlElement[]): Edit[] => elements.map((element) => removeElement(document, element));
  if (lines.length === 0) return remove(removed);
  if (last) return [...remove(removed), insertAfter(document, last, lines)];
  if (!first) return [];
  const { text: comments } = removeElement(document, first);
  return [replaceElement(document, first, comments ? [comments, ...lines] : lines), ...remove(others)];
}

/** Adds `lines` to a container below the root, which is created if need be. */
export function addEntries(document: XmlDocument, container: string, lines: string[]): Edit[] {
  const { root } = document;
  const [existing] = select(root, container);
  if (existing) return [appendChildren(document, existing, lines)];
  return root ? [appendChildren(document, root, wrapped(container, lines))] : [];
}
