import { closingParenthesis } from '../../source/scan';
import type { LaunchShape } from '../kernel';
import { anonymous, type FunctionName } from '../symbols';
import { calculate } from './arithmetic';
import { constantOf, expandMacros, extentsOf, type Site } from './constants';
import { boundArguments, type Found } from './definitions';
import { splitList } from './lists';
import { blockAt, type Launch } from './outline';
import { canonicalType, isArithmetic } from './types';
import type { Unit } from './unit';

const assumedThreads = 256;

/** The `<<<…>>>` that may launch a kernel. Arguments are not looked at, so overloads share theirs. */
export function launchesOf(name: FunctionName, unit: Unit): (Site & Launch)[] {
  const namedScope = name.scope.filter((part) => part !== anonymous);
  const hasNamesake = unit.outlines.some(({ definitions }) =>
    definitions.some(({ identifier, scope }) => identifier === name.identifier && scope.join() !== name.scope.join()),
  );
  const reaches = ({ qualifier, outline, offset }: Site & Launch): boolean => {
    const outer = namedScope.slice(0, namedScope.length - qualifier.length);
    const around = blockAt(outline, offset)?.scope.filter((part) => part !== anonymous) ?? [];
    return [...outer, ...qualifier].join() === namedScope.join() && outer.every((part, at) => part === around[at]);
  };
  const mayBe = (written: string, actual: string, site: Site): boolean => {
    const value = calculate(actual);
    if (value !== undefined) return value === (constantOf(written, site) ?? value);
    const type = canonicalType(written, unit);
    return !(isArithmetic(type) || /^(true|false)$/.test(type)) || type === canonicalType(actual, unit);
  };
  return unit.outlines
    .flatMap((outline) =>
      outline.launches
        .filter(({ identifier }) => identifier === name.identifier)
        .map((launch) => ({ ...launch, outline, unit })),
    )
    .filter((launch) => !hasNamesake || reaches(launch))
    .filter((launch) =>
      launch.templateArguments.every((text, at) => mayBe(text, name.templateArguments?.[at] ?? '', launch)),
    );
}

/** `units` starts with the kernel's own. The first that launches the kernel decides. */
export function launchShapeOf(name: FunctionName, found: Found | undefined, units: [Unit, ...Unit[]]): LaunchShape {
  const [unit] = units;
  const maxThreads = found && launchBoundOf(name, found, unit);
  let launches: (Site & Launch)[] = [];
  for (const other of units) if (launches.length === 0) launches = launchesOf(name, other);
  // A launch that names the template's arguments is this instantiation's. One that does not may be another's.
  const explicit = launches.filter(({ templateArguments }) => templateArguments.length > 0);
  const shapes = (explicit.length > 0 ? explicit : launches).map((launch) => {
    const [, block = '', shared = '0'] = launch.configuration;
    // In `kernel<T, Size><<<grid, Size>>>`, the instantiation says what T and Size were.
    const bound = new Map(launch.templateArguments.map((text, at) => [text, name.templateArguments?.[at] ?? text]));
    const site = { ...launch, bound };
    const threads = extentsOf(block, site)?.reduce((product, extent) => product * extent, 1);
    return { threads, dynamicSharedBytes: constantOf(shared, site) };
  });
  const agreed = <Key extends keyof (typeof shapes)[number]>(key: Key): boolean =>
    shapes.every((shape) => shape[key] === shapes[0]?.[key]);
  const { threads, dynamicSharedBytes } = shapes[0] ?? { dynamicSharedBytes: hasExternShared(found) ? undefined : 0 };
  const rest = { maxThreads, dynamicSharedBytes: agreed('dynamicSharedBytes') ? dynamicSharedBytes : undefined };
  if (threads && threads > 0 && agreed('threads')) return { threads, basis: 'launch', ...rest };
  if (maxThreads) return { threads: maxThreads, basis: 'launch bounds', ...rest };
  // Of launches that differ, one is a better guess than none.
  const known = shapes.map((shape) => shape.threads ?? 0);
  return { threads: Math.max(0, ...known) || assumedThreads, basis: 'assumed', ...rest };
}

function hasExternShared(found: Found | undefined): boolean {
  const body = found?.definition && found.outline.code.slice(found.definition.body.start, found.definition.body.end);
  return /\bextern\s+__shared__|__shared__\s+extern\b/.test(body ?? '');
}

function launchBoundOf(name: FunctionName, { outline, offset, definition }: Found, unit: Unit): number | undefined {
  if (!definition) return undefined;
  const head = expandMacros(definition.head, { unit });
  const opening = /\b__launch_bounds__\s*\(/.exec(head);
  if (!opening) return undefined;
  const start = opening.index + opening[0].length;
  const [threads = ''] = splitList(head.slice(start, closingParenthesis(head, start)));
  const bound = constantOf(threads, { unit, outline, offset, bound: boundArguments(name, definition) });
  return bound && bound > 0 ? bound : undefined;
}
