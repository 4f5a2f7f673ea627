import {
  attributeOf,
  descendants,
  elementAt,
  touches,
  type Span,
  type XmlDocument,
  type XmlElement,
} from '../xml/tree';
import type { Language } from './language';
import { typeOf, typingOf } from './types';

export interface OutlineItem extends Span {
  name: string;
  detail: string;
  nameSpan: Span;
  children: OutlineItem[];
}

export function outline(language: Language, document: XmlDocument): OutlineItem[] {
  const typing = typingOf(language, document);
  const itemsOf = (elements: XmlElement[]): OutlineItem[] =>
    elements
      .filter(({ name }) => name)
      .map((element) => {
        const { start, end, name, nameSpan, text, children } = element;
        const label = attributeOf(element, typeOf(typing, element)?.label ?? 'Name')?.value.trim();
        const detail = label ? name : text.slice(0, 80).replace(/\s+/g, ' ');
        return { start, end, name: label || name, detail, nameSpan, children: itemsOf(children) };
      });
  return itemsOf(document.root ? [document.root] : []);
}

/** From the start of what folds to the start of its closing mark, whose line stays in view. */
export function folds({ root, markup }: XmlDocument): (Span & { isComment?: boolean })[] {
  return [
    ...descendants(root).map(({ start, end, endTag }) => ({ start, end: endTag?.start ?? end })),
    ...markup.filter(({ kind }) => kind === 'comment').map(({ start, end }) => ({ start, end, isComment: true })),
  ];
}

/** The two names of the element whose start or end tag holds the cursor. */
export function linkedNames(document: XmlDocument, offset: number): Span[] | undefined {
  const element = elementAt(document, offset);
  const names = element?.endTag && [element.nameSpan, element.endTag.nameSpan];
  const areEqual = new Set(names?.map(({ start, end }) => document.text.slice(start, end))).size === 1;
  return areEqual && names?.some((name) => touches(name, offset)) ? names : undefined;
}
