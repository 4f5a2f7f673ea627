import { lookUp, type ValueType } from '../../schemas/vocabulary';
import { elementAt, touches, type Span } from '../xml/tree';
import type { Hover, Language, Source } from './language';
import { choiceOf, typeOf, typingOf } from './types';

export async function hover(language: Language, source: Source, offset: number): Promise<Hover | undefined> {
  const own = await language.hover?.(source, offset);
  if (own) return own;
  const element = elementAt(source.document, offset);
  const type = element && typeOf(typingOf(language, source.document), element);
  if (!type) return undefined;
  const name = [element.nameSpan, element.endTag?.nameSpan].find((span) => span && touches(span, offset));
  if (name) return { ...name, markdown: type.doc };
  for (const attribute of element.attributes) {
    const known = lookUp(type.attributes, attribute.name);
    if (known && touches(attribute.nameSpan, offset)) return { ...attribute.nameSpan, markdown: known.doc };
    if (touches(attribute.valueSpan, offset)) return valueHover(known?.value, attribute.value, attribute.valueSpan);
  }
  return touches(element.textSpan, offset) ? valueHover(type.value, element.text, element.textSpan) : undefined;
}

function valueHover(type: ValueType | undefined, value: string, span: Span): Hover | undefined {
  const markdown = type && lookUp(type.choices, choiceOf(type, value));
  return markdown ? { ...span, markdown } : undefined;
}
