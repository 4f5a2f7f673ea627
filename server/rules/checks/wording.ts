/** Labels and descriptions that promise something other than what the switch does. */
import { judgeWords } from '../../toolchain/judge';
import type { NvccOptions } from '../../toolchain/options';
import type { RuleContext } from '../context';
import { finding, type Finding } from '../findings';
import type { Property } from '../model';
import { switchesOfProperty, wordsOf, type Switch } from '../switches';
import { spanWithin } from '../text';

/** What a label can promise, and the switches that keep the promise. */
const promises = [
  { label: /\bdebug(ging)? info/i, kept: /(^|\s)(-[gG]\d?|--(device-)?debug|[-/]Z[i7I])(?![\w-])/, by: '-G nor -g' },
  { label: /\bfast math/i, kept: /-use_fast_math|fp:fast|ffast-math/, by: '-use_fast_math nor /fp:fast' },
  { label: /\bline (number )?info/i, kept: /-lineinfo|--generate-line-info|(^|\s)-G\b/, by: '-lineinfo nor -G' },
];
const mention = /(?<=^|[\s(,]|(?<=-\w+)\/)(?:--?|\/)[A-Za-z][\w-]*/g;

export function checkWording({ rule, source }: RuleContext, options: NvccOptions): Finding[] {
  return rule.properties.flatMap((property) => [
    ...switchesOfProperty(property).flatMap((item) => {
      const label = item.owner.displayName;
      const contradiction =
        label && item.text !== property.reverseSwitch && contradictionOf(label.value, item, options);
      return contradiction
        ? [finding('rule-misleading-name', label, `The display name "${label.value}" ${contradiction}.`)]
        : [];
    }),
    ...checkDescription(source, property, options),
  ]);
}

function contradictionOf(
  label: string,
  { full, owner, property }: Switch,
  { byName }: NvccOptions,
): string | undefined {
  if (!full.trim()) return undefined;
  const architectures = (text: string): string[] => text.match(/(?<=\b(?:sm|compute)_?)\d{2,3}[af]?\b/gi) ?? [];
  const built = architectures(full);
  if (built.length > 0 && architectures(label).some((number) => !built.includes(number))) {
    return `names another architecture than its switch, which builds ${/(sm|compute)_\w+/.exec(full)?.[0] ?? full}`;
  }
  const bits = /(?:-m|--machine)[\s=]*(32|64)\b/.exec(full)?.[1];
  const claimed = /\b(32|64)[- ]?bit/i.exec(label)?.[1];
  if (bits && claimed && bits !== claimed) return `contradicts its switch, which builds ${bits}-bit code`;

  const canonical = (name: string): string => byName.get(name)?.names[0] ?? name.replace(/^\//, '-');
  const passed = wordsOf(full)
    .flatMap(({ value }) => value.split(/[=,\s]/))
    .map(canonical);
  const named = (label.match(/\([^()]*\)/g) ?? []).flatMap((remark) => remark.match(mention) ?? []);
  const isPassed = (name: string): boolean =>
    passed.some((word) => word === canonical(name) || (/^.[DIULlO]$/.test(name) && word.startsWith(`-${name[1]}`))) ||
    full.includes(`${name}[`);
  if (named.length > 0 && !named.some(isPassed)) return `names ${named.join(', ')}, but its switch is ${full}`;

  const isOffered =
    owner === property && property.type === 'BoolProperty' && !/\b(no|not|disable|without|strip|omit)\b/i.test(label);
  const broken = isOffered
    ? promises.find(({ label: pattern, kept }) => pattern.test(label) && !kept.test(full))
    : undefined;
  return broken && `contradicts its switch, which passes neither ${broken.by}`;
}

function checkDescription(source: string, property: Property, options: NvccOptions): Finding[] {
  const { description } = property;
  const own = switchesOfProperty(property).map(({ full }) => full);
  if (!description || !own.some((full) => full.startsWith('-'))) return [];
  return [...description.value.matchAll(mention)].flatMap(({ 0: name, index }) => {
    // A switch that the property really passes has its own finding.
    if (own.some((full) => wordsOf(full).some(({ value }) => value.split(/[=[]/)[0] === name))) return [];
    const span = spanWithin(source, description, index, name.length);
    const dashed = `-${name.slice(1)}`;
    const [problem] = judgeWords([name], options);
    const isSlashed = name.startsWith('/') && own.some((full) => full.split(/[\s"=[]/)[0] === dashed);
    const isRejected = problem?.kind === 'removed' || (problem?.kind === 'unknown' && problem.isGuess === false);
    if (!isSlashed && !isRejected) return [];
    const meant = isSlashed ? dashed : problem?.kind === 'unknown' ? problem.replacement : undefined;
    const message = isSlashed
      ? `The description says ${name}, but the switch is ${dashed}.`
      : `The description offers ${name}, but ${problem?.message.replace(/^Current/, 'current')}`;
    return [
      finding('rule-misleading-description', span, message, {
        fixes: meant ? [{ title: `Change to ${meant}`, edits: [{ ...span, text: meant }] }] : [],
      }),
    ];
  });
}
