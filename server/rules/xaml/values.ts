import type { Member } from '../../../schemas/rule-types';
import { sameName } from '../text';

/** An Int32 as XAML reads it. Hexadecimal digits give the bit pattern, so 0xFFFFFFFF is -1. */
export function parseInteger(text: string): number | undefined {
  const hexadecimal = /^(?:#|0x|&h)0*([\da-f]{1,8})$/i.exec(text.trim())?.[1];
  return hexadecimal ? parseInt(hexadecimal, 16) | 0 : parseDecimal(text);
}

export function parseDecimal(text: string): number | undefined {
  const number = /^[+-]?\d+$/.test(text.trim()) ? Number(text) : NaN;
  return number === (number | 0) ? number | 0 : undefined;
}

/** What the member takes, if it cannot take this text. */
export function expectation({ kind, values = [], holds = [] }: Member, text: string): string | undefined {
  switch (kind) {
    case 'string':
      return undefined;
    case 'bool':
      return /^(true|false)$/i.test(text.trim()) ? undefined : 'true or false';
    case 'int':
      return parseInteger(text) === undefined ? 'a whole number of 32 bits' : undefined;
    case 'enum': {
      const isKnown = (part: string): boolean =>
        parseDecimal(part) !== undefined || values.some((value) => sameName(value, part.trim()));
      return text.split(',').every(isKnown) ? undefined : values.join(' or ');
    }
    case 'dictionary':
      return 'elements with an x:Key';
    default:
      return holds.map((type) => `<${type}>`).join(', ');
  }
}
