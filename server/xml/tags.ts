import type { SyntaxNode } from '@lezer/common';
import { decodeXML } from 'entities/decode';
import type { Span, XmlAttribute, XmlProblem } from './tree';

export interface Tag extends Span {
  name: string;
  nameSpan: Span;
  attributes: XmlAttribute[];
  /** The first fault that left the parser guessing where the tag ends. */
  fault?: XmlProblem;
}

/** Reads a start or end tag, however much of it has been typed. */
export function readTag(text: string, node: SyntaxNode): Tag {
  const afterBracket = node.from + (text[node.from + 1] === '/' ? 2 : 1);
  const nameSpan = { start: afterBracket, end: afterBracket };
  const tag: Tag = { start: node.from, end: node.to, name: '', nameSpan, attributes: [] };
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name === 'TagName' && child.from === afterBracket) {
      nameSpan.end = child.to;
      tag.name = text.slice(child.from, child.to);
    } else if (child.name === 'Attribute') {
      const attribute = readAttribute(text, child);
      tag.attributes.push(attribute);
      tag.fault ??= attributeFault(text, attribute);
    } else if (child.type.isError) {
      tag.fault ??= unfinished(text, tag, child);
    }
  }
  if (!tag.name) tag.fault = nameless(text, tag.start, afterBracket);
  return tag;
}

function readAttribute(text: string, node: SyntaxNode): XmlAttribute {
  const nameSpan = { start: node.from, end: node.firstChild?.to ?? node.from };
  const quoted = node.getChild('AttributeValue');
  const valueSpan = { start: node.to, end: node.to };
  const quote = quoted && text[quoted.from];
  if (quoted && (quote === '"' || quote === "'")) {
    valueSpan.start = quoted.from + 1;
    valueSpan.end = quoted.to > valueSpan.start && text[quoted.to - 1] === quote ? quoted.to - 1 : quoted.to;
  }
  const value = decodeXML(text.slice(valueSpan.start, valueSpan.end).replace(/\r\n?|[\t\n]/g, ' '));
  return { start: node.from, end: node.to, name: text.slice(node.from, nameSpan.end), nameSpan, value, valueSpan };
}

function attributeFault(text: string, { name, nameSpan, start, end, valueSpan }: XmlAttribute): XmlProblem | undefined {
  if (!/^\s*=\s*["']$/.test(text.slice(nameSpan.end, valueSpan.start))) {
    return { ...nameSpan, message: `The attribute ${name} needs a value in quotes: ${name}="…".` };
  }
  const bracket = text.slice(valueSpan.start, valueSpan.end).indexOf('<');
  if (bracket >= 0 || valueSpan.end === end) {
    const message = `The value of ${name} lacks its closing quote, or holds a "<" that must be written &lt;.`;
    return { start, end: bracket < 0 ? valueSpan.start : valueSpan.start + bracket + 1, message };
  }
  if (!/\s/.test(text[start - 1] ?? '')) {
    const fix = { title: 'Insert a space', edits: [{ start, end: start, text: ' ' }] };
    return { ...nameSpan, message: `A space must come before the attribute ${name}.`, fix };
  }
  return undefined;
}

function unfinished(text: string, { start, nameSpan }: Tag, error: SyntaxNode): XmlProblem {
  const opening = text.slice(start, nameSpan.end);
  return error.from < error.to
    ? { start: error.from, end: error.to, message: `This does not belong in the tag ${opening}>.` }
    : { start, end: nameSpan.end, message: `The tag ${opening} lacks its closing ">".` };
}

export function nameless(text: string, start: number, end: number): XmlProblem {
  const hint = end - start === 1 ? ' In text, write it as &lt;.' : '';
  return { start, end, message: `An element's name must follow "${text.slice(start, end)}".${hint}` };
}
