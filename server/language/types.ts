import { lookUp, type ElementType, type ValueType, type Vocabulary } from '../../schemas/vocabulary';
import type { XmlDocument, XmlElement } from '../xml/tree';
import type { Language } from './language';

/** A vocabulary as it applies to one document. */
export interface Typing {
  vocabulary: Vocabulary;
  nameOf: (element: XmlElement) => string;
}

export function typingOf(language: Language, document: XmlDocument): Typing | undefined {
  const vocabulary = language.vocabularyOf(document);
  return vocabulary && { vocabulary, nameOf: (element) => language.nameOf?.(element) ?? element.name };
}

/** Undefined for an element that the vocabulary does not allow where it stands. */
export function typeOf(typing: Typing | undefined, element: XmlElement): ElementType | undefined {
  if (!typing) return undefined;
  const name = typing.nameOf(element);
  const key = element.parent
    ? lookUp(typeOf(typing, element.parent)?.children, name)?.type
    : lookUp(typing.vocabulary.roots, name);
  return lookUp(typing.vocabulary.types, key);
}

/** The choice that `value` is a valid spelling of. */
export function choiceOf({ choices = {}, ignoreCase }: ValueType, value: string): string | undefined {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  return Object.keys(choices).find((choice) => fold(choice) === fold(value.trim()));
}

export function isValid(type: ValueType, value: string): boolean {
  if (type.open || !(type.choices ?? type.pattern)) return true;
  if (!value.trim() && type.allowEmpty) return true;
  if (type.pattern && new RegExp(`^(?:${type.pattern})$`).test(value.trim())) return true;
  return choiceOf(type, value) !== undefined;
}
