/** Text that the task does not treat as its author expects. */
import { listOf } from '../../language/suggest';
import type { Edit } from '../../xml/tree';
import type { RuleContext } from '../context';
import { finding, type Finding } from '../findings';
import { nameOf, prefixed, type Property } from '../model';
import { propertyRenderer } from '../render';
import { switchesOf, wordsOf, type Switch } from '../switches';
import { referencesOf } from '../template';
import { sameName, spanWithin, type Text } from '../text';

const olderMacros = new Map([
  ['$(inputname)', '%(Filename)'],
  ['$(inputpath)', '%(FullPath)'],
  ['$(inputfilename)', '%(Filename)%(Extension)'],
]);

export function checkRendering(context: RuleContext): Finding[] {
  const { rule, status, source } = context;
  return [
    ...switchesOf(rule).flatMap((item) => checkReferences(source, item)),
    ...rule.properties.flatMap((property) => [
      ...checkSeparator(context, property),
      ...(status === 'none' ? [] : checkIgnored(source, property)),
    ]),
  ];
}

function checkReferences(source: string, { property, text }: Switch): Finding[] {
  const tokens = referencesOf(text.value);
  const takesValue = property.type !== 'BoolProperty' && !property.isItem;
  const substituted = takesValue ? tokens.find(({ name }) => sameName(name, 'value')) : undefined;
  const literal = [
    ...tokens.filter((token) => token !== substituted),
    ...[...text.value.matchAll(/[$%@]\([^()]+\)/g)].map(({ 0: macro, index }) => ({
      start: index,
      end: index + macro.length,
    })),
  ].sort((a, b) => a.start - b.start);
  const [first] = literal;
  if (!first) return [];
  const written = [...new Set(literal.map(({ start, end }) => text.value.slice(start, end)))];
  const reasons = written.map((reference) => {
    if (sameName(reference, '[value]')) {
      return takesValue
        ? 'Only the first [value] is replaced.'
        : `${property.isItem ? 'A list of input files' : 'A BoolProperty'} has no [value].`;
    }
    if (reference.startsWith('[')) return 'Other properties are substituted only in the template.';
    const successor = olderMacros.get(reference.toLowerCase());
    return `Macros are expanded only in the .props file${successor ? `, where ${reference} is written ${successor}` : ''}.`;
  });
  const advice = [...new Set(reasons)].filter(
    (reason, _, all) => !all.some((other) => other.startsWith(`${reason.slice(0, -1)},`)),
  );
  const message = `${listOf(written)} in a Switch ${written.length > 1 ? 'are' : 'is'} never substituted. ${advice.join(' ')}`;
  return [finding('rule-never-substituted', spanWithin(source, text, first.start, first.end - first.start), message)];
}

function checkSeparator({ rule, source, isCuda }: RuleContext, property: Property): Finding[] {
  const { separator, type } = property;
  // A separator such as " -D" repeats the switch by hand.
  if (type !== 'StringListProperty' || !separator?.value || /[-/]/.test(separator.value)) return [];
  const option =
    wordsOf(prefixed(property, property.switch).replace(/\[value\].*/is, '')).findLast(({ value }) => value)?.value ??
    '';
  const takesOne = /^([-/][DIU]|--(define|undefine|include)[\w-]*=?)$/i.test(option);
  const isWrong = isCuda
    ? separator.value.trim() !== ',' && (takesOne || (option.startsWith('-') && separator.value === ';'))
    : takesOne;
  if (!isWrong) return [];
  const [joined, repeated] = [property, { ...property, separator: undefined }].map((variant) =>
    propertyRenderer({ ...rule, properties: [] })(variant, 'A;B'),
  );
  return [
    finding(
      'rule-list-separator',
      separator.holder,
      `The Separator joins the items of ${nameOf(property)} into one switch: ${joined}. Without it they give ${repeated}.`,
      {
        fixes: [{ title: 'Remove the Separator', edits: [removal(source, separator)] }],
      },
    ),
  ];
}

function checkIgnored(source: string, { type, separator, valueSeparator }: Property): Finding[] {
  const ignored = (member: string, text: Text | undefined, reason: string): Finding[] =>
    text?.value
      ? [
          finding('rule-ignored-member', text.holder, `The task ignores this ${member}. ${reason}`, {
            tag: 'unnecessary',
            fixes: [{ title: `Remove the ${member}`, edits: [removal(source, text)], isGuess: true }],
          }),
        ]
      : [];
  return [
    ...ignored(
      'Separator',
      type === 'StringListProperty' ? undefined : separator,
      'To put it before the value, add it to the Switch.',
    ),
    ...ignored('CommandLineValueSeparator', valueSeparator, 'Separator joins the items of a list.'),
  ];
}

/** Removes a member, in either of its forms, with the white space before it. */
function removal(source: string, { holder }: Text): Edit {
  const { start, end } = 'parent' in holder && !holder.name.includes('.') ? (holder.parent ?? holder) : holder;
  return { start: source.slice(0, start).trimEnd().length, end, text: '' };
}
