/** The rule types as XML: each member is both an attribute and an `<Owner.Member>` element. */
import { baseMembers, propertyTypes, ruleTypes, type Member, type RuleType } from './rule-types';
import type { ChildType, ElementType, ValueType, Vocabulary } from './vocabulary';

/** Completion inserts these with their element. */
const expected = new Set(['Name', 'Property', 'EnumProvider', 'Persistence']);
const markupExtension = '\\{[^}].*\\}';

function valueOf({ kind, values = [] }: Member): ValueType | undefined {
  const choices = (names: readonly string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, '']));
  const integer = '[+\\-]?[0-9]+';
  switch (kind) {
    case 'string':
      return values.length > 0 ? { choices: choices(values), open: true } : {};
    case 'bool':
      return { choices: choices(['true', 'false']), ignoreCase: true, pattern: markupExtension };
    case 'int':
      return { pattern: `${integer}|(0[xX]|#|&[hH])[0-9a-fA-F]+|${markupExtension}` };
    case 'enum':
      return { choices: choices(values), ignoreCase: true, pattern: `${integer}|${markupExtension}` };
    default:
      return undefined;
  }
}

function childrenOf(member: Member | undefined): Record<string, ChildType> {
  return Object.fromEntries((member?.holds ?? []).map((type) => [type, { type, repeats: member?.kind === 'list' }]));
}

function memberElement(member: Member): ElementType {
  const { doc, kind } = member;
  if (kind === 'dictionary') return { doc, anyContent: true };
  const value = valueOf(member);
  return value
    ? { doc, value, children: { 'sys:String': { type: 'String', hidden: kind !== 'string' } } }
    : { doc, children: childrenOf(member) };
}

/** The six property types share the elements of their common members. */
function keyOf(owner: string, name: string, member: Member): string {
  return `${baseMembers[name] === member ? 'BaseProperty' : owner}.${name}`;
}

function objectElement(owner: string, { doc, content, members }: RuleType): ElementType {
  const isProperty = propertyTypes.some((type) => type === owner);
  const entries = Object.entries(members);
  const attributes = entries.flatMap(([name, member]) => {
    const value = valueOf(member);
    return value ? [[name, { doc: member.doc, value, required: expected.has(name) }] as const] : [];
  });
  const propertyElements = entries.flatMap(([name, member]): [string, ChildType][] => {
    const type = keyOf(owner, name, member);
    const isUsual = name !== content && (!valueOf(member) || name === 'DisplayName' || name === 'Description');
    const own: [string, ChildType] = [`${owner}.${name}`, { type, hidden: !isUsual }];
    return isProperty && name in baseMembers ? [own, [type, { type, hidden: true }]] : [own];
  });
  return {
    doc,
    attributes: Object.fromEntries(attributes),
    children: {
      ...childrenOf(members[content ?? '']),
      ...Object.fromEntries(propertyElements),
    },
  };
}

export const ruleVocabulary: Vocabulary = {
  roots: { ProjectSchemaDefinitions: 'ProjectSchemaDefinitions', Rule: 'Rule' },
  types: {
    String: { doc: 'A text. It cannot be empty.', value: {} },
    ...Object.fromEntries(
      Object.entries(ruleTypes).flatMap(([owner, type]): [string, ElementType][] => [
        [owner, objectElement(owner, type)],
        ...Object.entries(type.members).map(([name, member]): [string, ElementType] => [
          keyOf(owner, name, member),
          memberElement(member),
        ]),
      ]),
    ),
  },
};
