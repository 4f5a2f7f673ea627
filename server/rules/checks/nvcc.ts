/** A CUDA rule's switches against the selected nvcc. */
import type { Fix } from '../../language/language';
import { listOf } from '../../language/suggest';
import { readArguments, targetsOf } from '../../toolchain/arguments';
import { judgeWords, type OptionProblem } from '../../toolchain/judge';
import type { NvccOptions } from '../../toolchain/options';
import { escapeXml } from '../../xml/edits';
import type { Edit, Span, XmlDocument } from '../../xml/tree';
import { templateTexts, type RuleContext } from '../context';
import { also, finding, type Finding } from '../findings';
import { findNamed, nameOf, type Property } from '../model';
import { defaultsOf } from '../msbuild/defaults';
import type { Values } from '../render';
import { sourceSpan, switchesOfProperty, wordsOf, type Switch } from '../switches';
import { tokensOf } from '../template';
import { updateArchitectures } from './architecture-fix';

interface Rejection extends OptionProblem {
  item: Switch;
  /** In the switch's full text. */
  part: Span;
}

/** cl.exe and gcc take these with a dash, and a template may pass them on. */
const hostSwitch =
  /^-(W\d|Wall|Wextra|WX|wd\d*|EH\w+|M[DTL]d?|O[dxsty]|O[bi]\d?|Z[i7I]|Zc:.*|G[RSsyFL]-?|RTC\w+|fp:.*|nologo|bigobj|openmp|FS|Fd.*|fPIC|fopenmp)$/;

/** The switches that nvcc itself reads, by property. */
export function nvccSwitches(context: RuleContext): Map<Property, Switch[]> {
  const forwarded = new Set(
    templateTexts(context).flatMap((template) =>
      [...template.matchAll(/(?:-X[a-z]+|--[a-z]+-options)[\s=]+("[^"]*"|\S+)/g)].flatMap(([, value = '']) =>
        tokensOf(value).map(({ name }) => name.toLowerCase()),
      ),
    ),
  );
  const own = forwarded.has('alloptions')
    ? []
    : context.rule.properties.filter((property) => !forwarded.has(nameOf(property).toLowerCase()));
  return new Map(own.map((property) => [property, switchesOfProperty(property)]));
}

export function checkNvcc(document: XmlDocument, context: RuleContext, options: NvccOptions): Finding[] {
  const switches = nvccSwitches(context);
  const defaults = defaultsOf(context.companions.props, context.rule);
  const findings = [...switches].flatMap(([property, items]) => {
    const rejections = items.flatMap((item) => judgeSwitch(item, options));
    const architectures = rejections.filter(({ kind }) => kind === 'architecture');
    return [
      ...rejections.filter(({ kind }) => kind !== 'architecture').map((rejection) => switchFinding(context, rejection)),
      ...architectureFinding(document, context, property, architectures, options, defaults),
    ];
  });
  return [...findings, ...checkPhases(context, [...switches.values()], options)];
}

function judgeSwitch(item: Switch, options: NvccOptions): Rejection[] {
  const words = wordsOf(item.full + (item.isOpen ? '[value]' : ''));
  const values = words.map(({ value }) => value);
  const glued = readArguments(values, options).flatMap(
    ({ first }) => judgeGlued(values[first] ?? '', first, options) ?? [],
  );
  return [...judgeWords(values, options), ...glued].flatMap((problem) => {
    const [first, last] = [words[problem.first], words[problem.last]];
    // The template or the next property can supply a value.
    if (
      !first ||
      !last ||
      problem.kind === 'missing-value' ||
      (problem.kind === 'unknown' && hostSwitch.test(first.value))
    )
      return [];
    return [{ ...problem, item, part: { start: first.start, end: last.end } }];
  });
}

/** A value that follows an option's name directly becomes part of that name. */
function judgeGlued(word: string, index: number, options: NvccOptions): OptionProblem | undefined {
  const name = /^(--?\w[\w-]*)\[value\]/i.exec(word)?.[1];
  if (!name || /^-([DUILl].*|[OtmW])$/.test(name)) return undefined;
  const at = { first: index, last: index };
  if (options.byName.get(name)?.takes === 'nothing' || !options.byName.has(name)) {
    const isStem = [...options.byName.keys()].some((known) => known !== name && known.startsWith(name));
    const [problem] = isStem ? [] : judgeWords([`${name}=0`], options);
    return problem && { ...problem, ...at, replacement: undefined };
  }
  return {
    ...at,
    kind: 'value',
    message: `The value follows ${name} directly, but nvcc needs = or a space between them.`,
    replacement: word.replace(name, '$&='),
  };
}

function switchFinding({ source }: RuleContext, { item, part, message, replacement, isGuess }: Rejection): Finding {
  const span = sourceSpan(source, item, part);
  const { prefix } = item.owner;
  const inherited = part.start === 0 ? prefix : '';
  if (replacement === undefined || (replacement && !replacement.startsWith(inherited)))
    return finding('rule-nvcc-switch', span, message);
  const written = item.full.slice(part.start, part.end);
  const text = replacement.slice(inherited.length).replace(item.isOpen ? /\[value\]$/ : /^$/, '');
  const fix: Fix = replacement
    ? {
        title: `Replace ${written} with ${inherited}${text}`,
        edits: [{ ...span, text: escapeXml(text) }],
        isGuess,
      }
    : { title: `Remove ${written}`, edits: [wordRemoval(source, item, span, inherited)] };
  return finding('rule-nvcc-switch', span, message, { fixes: [fix] });
}

/** Takes a neighbouring space along, and the next word's dash if the prefix is about to supply it. */
function wordRemoval(source: string, { text }: Switch, { start, end }: Span, inherited: string): Edit {
  const after = /^\s*/.exec(source.slice(end, text.end))?.[0].length ?? 0;
  if (after === 0) return { start: text.start + source.slice(text.start, start).trimEnd().length, end, text: '' };
  return { start, end: end + after + (source.startsWith(inherited, end + after) ? inherited.length : 0), text: '' };
}

function architectureFinding(
  document: XmlDocument,
  context: RuleContext,
  property: Property,
  rejections: Rejection[],
  { toolkit }: NvccOptions,
  defaults: Values,
): Finding[] {
  const [first, ...others] = rejections.map(({ item, part }) => sourceSpan(context.source, item, part));
  if (!first || !toolkit) return [];
  const rejected = [...new Set(rejections.map(({ item }) => item.owner))];
  const names = new Set(rejections.flatMap(({ target }) => target ?? []));
  const chosen = defaults.get(nameOf(property).toLowerCase()) ?? property.default?.value;
  const consequence = findNamed(rejected, chosen)
    ? ` The default of ${nameOf(property)} is among them, so the default build fails.`
    : '';
  const message = `nvcc ${toolkit.version} does not support ${listOf([...names])}. It supports ${toolkit.architectures[0]} to ${toolkit.architectures.at(-1)}.`;
  return [
    finding('rule-nvcc-architecture', first, message + consequence, {
      related: others.map((span) => also(span, 'Not supported either')),
      fixes: updateArchitectures(document, context, property, rejected, toolkit),
    }),
  ];
}

/** nvcc writes a .cubin for one target, and a .ptx for one virtual architecture. */
function checkPhases({ source }: RuleContext, properties: Switch[][], options: NvccOptions): Finding[] {
  const argumentsOf = ({ full }: Switch): ReturnType<typeof readArguments> =>
    readArguments(
      wordsOf(full).map(({ value }) => value),
      options,
    );
  const choices = properties
    .map((items) =>
      items
        .map((item) => argumentsOf(item).flatMap((argument) => targetsOf(argument) ?? []))
        .filter((targets) => targets.length > 0),
    )
    .filter((offered) => offered.length > 0);
  const hasSeveralCodes =
    choices.length > 0 && choices.flat().every((targets) => targets.flatMap(({ code }) => code).length > 1);
  const hasSeveralArchitectures = choices.length > 1 && new Set(choices.flat(2).flatMap(({ arch }) => arch)).size > 1;
  const reasons = new Map([
    [
      '--cubin',
      hasSeveralCodes && 'for more than one code target, and every architecture that this rule offers names several',
    ],
    ['--ptx', hasSeveralArchitectures && 'for more than one GPU architecture, which this rule lets users choose'],
  ]);
  return properties.flat().flatMap((item) =>
    argumentsOf(item).flatMap(({ option, name, first }) => {
      const reason = reasons.get(option?.names[0] ?? '');
      const word = wordsOf(item.full)[first];
      return reason && word
        ? [finding('rule-nvcc-conflict', sourceSpan(source, item, word), `nvcc refuses ${name} ${reason}.`)]
        : [];
    }),
  );
}
