/** Works out the integers that a source fixes. Whatever is in doubt is unknown. */
import { anonymous } from '../symbols';
import { calculate } from './arithmetic';
import { splitList } from './lists';
import { blockAt, type Block, type Outline } from './outline';
import { canonicalType, sizeOfType } from './types';
import type { Unit } from './unit';

/** Where an expression stands. */
export interface Site {
  unit: Unit;
  outline: Outline;
  offset: number;
  /** The arguments of the template around it, by parameter. */
  bound?: Map<string, string>;
}

const deepest = 12;
const integerType = '(?:unsigned|signed|short|int|long|(?:std::)?(?:size_t|u?int\\d+_t)|uint)';
const cast = new RegExp(`\\((?:\\s*${integerType})+\\s*\\)|\\bstatic_cast\\s*<(?:\\s*${integerType})+\\s*>`, 'g');

export function constantOf(expression: string, site: Site, depth = 0): number | undefined {
  const literal = expandMacros(expression, site)
    .replace(/\bsizeof\s*\(([^()]*)\)/g, (_, type: string) =>
      String(sizeOfType(canonicalType(type, site.unit, site.bound)) ?? '?'),
    )
    .replace(cast, '')
    .replace(/\b([A-Za-z_]\w*)(?:\.([xyz])\b)?/g, (_, name: string, axis?: string) => {
      const extents = extentsOfName(name, site, depth + 1);
      const value = axis ? extents && (extents['xyz'.indexOf(axis)] ?? 1) : extents?.length === 1 && extents[0];
      return typeof value === 'number' ? `(${value})` : '?';
    });
  return calculate(literal);
}

/** The value of a template's argument, as the source writes it or, like `(Mode)1`, as a demangler does. */
export function argumentValueOf(argument: string, site: Site): number | undefined {
  const member = /^[\w:]*::(\w+)$/.exec(argument)?.[1];
  const text = member ? enumeratorOf(member, site.unit) : argument.replace(/^\([^]*\)(?=-?\d+$)/, '');
  return text === undefined ? undefined : constantOf(text, site);
}

function enumeratorOf(name: string, { outlines }: Unit): string | undefined {
  const [value, ...others] = new Set(outlines.flatMap(({ enumerators }) => enumerators.get(name) ?? []));
  return others.length === 0 ? value : undefined;
}

/** The extents of a `dim3`, or of an integer that stands for one. */
export function extentsOf(expression: string, site: Site, depth = 0): number[] | undefined {
  const text = expandMacros(expression, site).trim();
  if (/^[A-Za-z_]\w*$/.test(text)) return extentsOfName(text, site, depth + 1);
  const listed = /^(?:dim3\s*\(([^]*)\)|(?:dim3\s*)?\{([^]*)\})$/.exec(text);
  const items = listed ? splitList(listed[1] ?? listed[2] ?? '') : [text];
  const values = items.map((item) => constantOf(item, site, depth));
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

/** As text, like the preprocessor. A macro with several bodies depends on a condition, and is left as it is. */
export function expandMacros(expression: string, { unit }: Pick<Site, 'unit'>): string {
  const bodyOf = (name: string): string => {
    const [body, ...others] = new Set(
      unit.outlines.flatMap(({ macros }) => macros.get(name) ?? []).map(({ body }) => body),
    );
    return unit.defines.get(name) ?? (others.length === 0 ? body : undefined) ?? name;
  };
  let text = expression;
  for (let round = 0, before; round < deepest && text !== before && text.length < 5000; round++)
    [before, text] = [text, text.replace(/\b[A-Za-z_]\w*/g, bodyOf)];
  return text;
}

function extentsOfName(name: string, site: Site, depth: number): number[] | undefined {
  if (depth > deepest) return undefined;
  const argument = site.bound?.get(name);
  if (argument !== undefined) return extentsOf(argument, { ...site, bound: undefined }, depth);
  const { outline, offset, unit } = site;
  const scope = [...(blockAt(outline, offset)?.scope ?? []), ...outline.usedNamespaces];
  const own = lastDeclaration(name, outline, offset, scope);
  const around = outline.definitions.find(({ body }) => body.start < offset && offset < body.end);
  const isParameter = around && new RegExp(`\\b${name}\\b`).test([around.head, ...around.parameters].join());
  if (isParameter && (!own || own.offset < around.body.start)) return undefined;
  if (around && mayHide(name, outline.code.slice(Math.max(around.body.start, own?.offset ?? 0), offset)))
    return undefined;
  const elsewhere = (): Declaration[] =>
    unit.outlines.flatMap(
      (other) => (other !== outline && lastDeclaration(name, other, other.code.length, scope)) || [],
    );
  const [declaration, ...others] = own ? [own] : elsewhere();
  if (!declaration) {
    const value = enumeratorOf(name, unit);
    return value === undefined ? undefined : extentsOf(value, site, depth);
  }
  if (!declaration.value || others.length > 0) return undefined;
  return extentsOf(declaration.value, { ...site, outline: declaration.outline, offset: declaration.offset }, depth);
}

/** Whether the name is declared anew, as a lambda's parameter, a loop's variable or with a type that is not known. */
const mayHide = (name: string, code: string): boolean =>
  new RegExp(`\\b(?!return\\b|case\\b)\\w+(?:\\s+|&+\\s*|\\s&)${name}\\s*[=,;:({)]`).test(code);

interface Declaration {
  outline: Outline;
  offset: number;
  block: Block;
  /** Absent if it has no initialiser, or may be changed later. */
  value?: string;
}

const declarationStart = new RegExp(
  `(?:^|\\bfor\\s*\\()\\s*(?:(?:static|inline|const|constexpr|auto|dim3|${integerType})\\s+)+(?:\\w[^]*,\\s*)?$`,
);

/** Hundreds of instantiations ask about the same few names. */
const declarations = new WeakMap<Outline, Map<string, Declaration[]>>();

function declarationsOf(name: string, outline: Outline): Declaration[] {
  const known = declarations.get(outline) ?? new Map<string, Declaration[]>();
  const uses = outline.code.matchAll(new RegExp(`(?<![\\w.:])${name}\\s*(?=[=({,;])`, 'g'));
  const found = known.get(name) ?? [...uses].flatMap((use) => declarationAt(name, outline, use) ?? []);
  declarations.set(outline, known.set(name, found));
  return found;
}

/** The last declaration of an integer or a `dim3` before `offset` that code in the namespaces of `scope` can see. */
function lastDeclaration(name: string, outline: Outline, offset: number, scope: string[]): Declaration | undefined {
  return declarationsOf(name, outline).findLast(
    ({ offset: own, block }) => own < offset && (offset <= block.end || isSeenFrom(scope, block)),
  );
}

function declarationAt(name: string, outline: Outline, { 0: word, index }: RegExpExecArray): Declaration | undefined {
  const { code } = outline;
  const before =
    code
      .slice(Math.max(0, index - 300), index)
      .split(/[;{}]/)
      .at(-1)
      ?.trimStart() ?? '';
  const isInCall = before.replace(/^\s*for\s*\(/, '').split('(').length !== before.split(')').length;
  const block = !isInCall && declarationStart.test(before) ? blockAt(outline, index) : undefined;
  if (!block) return undefined;
  const end = code.indexOf(';', index);
  const [initialiser = ''] = splitList(code.slice(index + word.length, end));
  const isFixed = /\bconst(expr)?\b/.test(before) || (block.parent && !mayChange(name, code.slice(end, block.end)));
  const value = initialiser.startsWith('=') ? initialiser.slice(1) : initialiser && `dim3${initialiser}`;
  return { outline, offset: index, block, value: isFixed && !isAlternative(name, outline, index) ? value : undefined };
}

/** Whether another branch of an `#if` declares the name too. */
function isAlternative(name: string, { withDirectives, branches }: Outline, offset: number): boolean {
  if (!branches.some(({ start, end, after }) => after.length > 0 && start < offset && offset < end)) return false;
  const earlier =
    withDirectives
      .slice(0, offset)
      .split(/^[ \t]*#[ \t]*(?:if|endif)/m)
      .at(-1) ?? '';
  return new RegExp(`\\b${name}\\s*[=({][^]*#[ \\t]*el`).test(earlier);
}

/** What a namespace declares outlives its braces. */
const isSeenFrom = (from: string[], { scope, parent }: Block): boolean =>
  scope.length > (parent?.scope.length ?? 0) && scope.every((part) => part === anonymous || from.includes(part));

/** Any function but the familiar ones may take a variable by reference. */
function mayChange(name: string, code: string): boolean {
  const variable = `\\b${name}\\b(?:\\.[xyz])?`;
  const written = `${variable}\\s*(?:(?:[-+*/%&|^]|<<|>>)?=(?!=)|\\+\\+|--)|(?:\\+\\+|--|[(,=]\\s*&|>>)\\s*${variable}`;
  const passed = `[(,]\\s*${variable}\\s*[,)]`;
  const calls = code.replace(/<<<[^;]*;|\b(?:f?printf|dim3|min|max)\b[^;]*;/g, ';');
  return new RegExp(written).test(code) || new RegExp(passed).test(calls);
}
