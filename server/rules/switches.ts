import type { Span } from '../xml/tree';
import { prefixed, type Property, type Rule, type Switched } from './model';
import { isBuiltIn } from './template';
import { spanWithin, type Text } from './text';

/** A Switch or ReverseSwitch that the task can put on the command line. */
export interface Switch {
  property: Property;
  /** The property, or one of its enum values. */
  owner: Switched;
  text: Text;
  /** With its prefix. */
  full: string;
  /** A value is glued to its end. */
  isOpen: boolean;
}

/** Offsets are into the switch's `full` text. */
export interface Word extends Span {
  /** As the program receives it. */
  value: string;
}

export function switchesOf(rule: Rule): Switch[] {
  return rule.properties.flatMap(switchesOfProperty);
}

export function switchesOfProperty(property: Property): Switch[] {
  if (isBuiltIn(property.name?.value ?? '')) return [];
  const isChoice = property.values.length > 0;
  const sources: [Switched, Text | undefined][] = isChoice
    ? property.values.map((value) => [value, value.switch])
    : [
        [property, property.switch],
        [property, property.reverseSwitch],
      ];
  return sources.flatMap(([owner, text]) => {
    if (!text?.value) return [];
    const takesValue = isChoice ? owner.arguments.length > 0 : property.type !== 'BoolProperty';
    const isOpen = property.isItem || (takesValue && !/\[value\]/i.test(text.value));
    return [{ property, owner, text, full: prefixed(owner, text), isOpen }];
  });
}

/** Splits as a Windows program does, where a backslash is special only before a quote. Shell-word libraries are POSIX. */
export function wordsOf(command: string): Word[] {
  return [...command.matchAll(/(?:\\"|"(?:\\"|[^"])*"?|[^\s"])+/g)].map(({ 0: raw, index }) => ({
    start: index,
    end: index + raw.length,
    value: raw.replace(/\\?"/g, (quote) => (quote === '"' ? '' : '"')),
  }));
}

/** Where part of a switch's `full` text stands in the file. The prefix stands elsewhere, and is left out. */
export function sourceSpan(source: string, { text, full }: Switch, { start, end }: Span): Span {
  const shift = full.length - text.value.length;
  const from = Math.max(0, start - shift);
  return spanWithin(source, text, from, Math.max(1, Math.min(end, full.length) - shift - from));
}
