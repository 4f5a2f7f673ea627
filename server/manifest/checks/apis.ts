import type { Location } from '../../diagnostic';
import type { Finding, Fix } from '../../language/language';
import { closest, didYouMean, isOneSlip, listOf } from '../../language/suggest';
import { apiGroupOf, apiIndexOf } from '../../toolchain/api';
import { releaseOf } from '../../toolchain/version';
import { removeElement, renameElement, setText } from '../../xml/edits';
import { select, type Edit } from '../../xml/tree';
import { apiNamed, calledApis, removalOf } from '../apis';
import { placesOf, type Context } from '../context';
import { addEntries, elementText, updateEntries } from '../entries';
import type { Value } from '../model';
import { callsOf, definitionOf, describePlace, hasSources, ownCode, reachableCode, type Code } from '../sources';

const libraryFunction = /^(cu(blas|fft|rand|solver|sparse|dnn|dla|tensor|pti|File)|nv|npp)/;

/** Why a listed name does not belong. All the names with one cause share a finding. */
type Cause = 'unused' | 'own' | 'notAFunction' | 'unknown';

export function checkApis(context: Context): Finding[] {
  const { manifest, document } = context;
  const anchor = select(document.root, 'cuda_api_list')[0] ?? select(document.root, 'cudaapi')[0];
  if (!anchor) return [];
  const findings: Finding[] = [];
  const surplus: Record<Cause, Value[]> = { unused: [], own: [], notAFunction: [], unknown: [] };
  const listed = new Map(manifest.apis.toReversed().map((value) => [value.text, value]));
  const meant = new Set<string>();
  const code = {
    own: ownCode(context),
    reachable: lazy(() => reachableCode(context)),
    exists: hasSources(context),
  };
  for (const value of manifest.apis.filter((item) => listed.get(item.text) === item)) {
    const verdict = apiNamed(context, value.text)
      ? judgeApi(context, code, value, listed)
      : judgeOther(context, code, value, listed, meant);
    if (typeof verdict === 'string') surplus[verdict].push(value);
    else if (verdict) findings.push(verdict);
  }

  const unlisted = calledApis(context).filter((name) => !listed.has(name) && !meant.has(name));
  // With no sources to go by, a name that is not known may be a library's.
  const removable = code.exists ? Object.values(surplus).flat() : [];
  const sync: Fix = {
    title: 'Sync the API list with the sources',
    edits: () => syncEdits(context, removable, unlisted),
  };
  const fixesFor = (title: string, removed: Value[], added: string[]): Fix[] => {
    const part = { title, edits: () => syncEdits(context, removed, added), isGuess: true };
    if (!code.exists) return [part];
    return removed.length + added.length === removable.length + unlisted.length ? [sync] : [sync, part];
  };
  for (const [cause, values] of Object.entries(surplus) as [Cause, Value[]][]) {
    if (values.length === 0) continue;
    const fixes = fixesFor(`Only remove ${values.length > 1 ? `these ${values.length}` : values[0]?.text}`, values, []);
    findings.push({ ...placesOf(values, 'This one too.'), ...describe(context, code, cause, values), fixes });
  }
  if (unlisted.length > 0) {
    const firstCalls = unlisted.flatMap((name) =>
      callsOf(code.own, name)
        .slice(0, 1)
        .map((call) => relatedAt(call, `${name} is called here.`)),
    );
    const message = `The sources call ${listOf(unlisted)}, which the list lacks.`;
    const fixes = fixesFor('Only add what is called', [], unlisted);
    findings.push({
      ...anchor.nameSpan,
      severity: 'info',
      code: 'api-not-listed',
      message,
      related: firstCalls,
      fixes,
    });
  }
  return findings;
}

interface ProjectCode {
  own: Code;
  /** Reads shared headers too, so it is asked only about what the project's own code does not settle. */
  reachable: () => Code;
  exists: boolean;
}

function lazy<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

function relatedAt({ file, line, column }: Location, message: string): Location & { message: string } {
  return { file, line, column, message };
}

function describe(
  context: Context,
  code: ProjectCode,
  cause: Cause,
  values: Value[],
): Pick<Finding, 'severity' | 'code' | 'message' | 'tag'> {
  const names = values.map(({ text }) => text);
  const [subject, noun] =
    names.length > 1 ? [`${listOf(names)} are`, 'functions'] : [`${listOf(names)} is`, 'a function'];
  if (cause === 'unused')
    return {
      severity: 'info',
      code: 'api-not-called',
      message: `The sources never call ${listOf(names, 'or')}.`,
      tag: 'unnecessary',
    };
  if (cause === 'own') {
    const place = definitionOf(code.reachable(), names[0] ?? '');
    const where = place && names.length === 1 ? ` (${describePlace(context, place)})` : '';
    return { severity: 'info', code: 'own-function', message: `${subject} the project's own${where}, not CUDA's.` };
  }
  if (cause === 'notAFunction') {
    return {
      severity: 'info',
      code: 'not-a-function',
      message: `${subject} not ${noun} of CUDA, but ${names.length > 1 ? 'types or variables' : 'a type or a variable'}.`,
    };
  }
  return { severity: 'warning', code: 'unknown-api', message: `${subject} not ${noun} of ${cudaOf(context)}.` };
}

function cudaOf({ toolkit }: Context): string {
  return toolkit ? `CUDA ${releaseOf(toolkit.version)}` : 'current CUDA';
}

function judgeApi(
  context: Context,
  code: ProjectCode,
  value: Value,
  listed: Map<string, Value>,
): Finding | Cause | undefined {
  const isStale =
    code.exists && callsOf(code.own, value.text).length === 0 && callsOf(code.reachable(), value.text).length === 0;
  return (
    removed(context, code, value, isStale, listed) ??
    (isStale ? 'unused' : (misfiled(value) ?? deprecated(context, value)))
  );
}

/** Adds what a misspelling stands for to `meant`, so that it is not reported as unlisted too. */
function judgeOther(
  context: Context,
  code: ProjectCode,
  value: Value,
  listed: Map<string, Value>,
  meant: Set<string>,
): Finding | Cause | undefined {
  const { document, toolkit } = context;
  const { text: name, element } = value;
  const reachable = code.reachable();
  if (definitionOf(reachable, name)) return 'own';
  const uses = callsOf(reachable, name);
  const isApiLike = /^cu(da)?[A-Z]/.test(name) && !libraryFunction.test(name);
  // What the code calls exists: in a library, or in a toolkit newer than the known one.
  if (uses.some(({ role }) => role === 'call')) return undefined;
  if (uses.length > 0 || reachable.endings.has(name)) return isApiLike ? 'notAFunction' : undefined;
  const suggestion = libraryFunction.test(name) ? undefined : closest(name, apiIndexOf(toolkit).keys());
  const isSure = suggestion !== undefined && isOneSlip(name, suggestion);
  if (!suggestion || (!isSure && (listed.has(suggestion) || (!toolkit && !code.exists)))) {
    if (toolkit && isApiLike) return 'unknown';
    return code.exists && /^(cu|nv|npp)/.test(name) ? 'unused' : undefined;
  }
  meant.add(suggestion);
  const isGuess = !isSure && callsOf(reachable, suggestion).length === 0;
  const change = { title: `Change to ${suggestion}`, edits: () => setText(document, element, suggestion), isGuess };
  return {
    ...element.textSpan,
    severity: 'warning',
    code: 'unknown-api',
    message: `${name} is not a function of ${cudaOf(context)}.${didYouMean(suggestion)}`,
    fixes: listed.has(suggestion) ? [removal(context, value)] : [change, removal(context, value, !code.exists)],
  };
}

function syncEdits({ document, manifest }: Context, unused: Value[], unlisted: string[]): Edit[] {
  const flat = select(document.root, 'cudaapi');
  const isNested = select(document.root, 'cuda_api_list').length > 0;
  const lines = unlisted.map((name) => elementText(isNested ? apiGroupOf(name) : 'cudaapi', name));
  if (isNested && manifest.apis.length === 0) return addEntries(document, 'cuda_api_list', lines);
  const nested = manifest.apis.map(({ element }) => element).filter(({ name }) => name !== 'cudaapi');
  return updateEntries(
    document,
    isNested && nested.length > 0 ? nested : flat,
    unused.map(({ element }) => element),
    lines,
  );
}

function removal({ document }: Context, { text, element }: Value, isGuess = false): Fix {
  return { title: `Remove ${text} from the list`, edits: () => [removeElement(document, element)], isGuess };
}

function removed(
  context: Context,
  code: ProjectCode,
  value: Value,
  isStale: boolean,
  listed: Map<string, Value>,
): Finding | undefined {
  const { document, toolkit } = context;
  const { text: name, element } = value;
  const change = removalOf(context, name);
  if (!change || (isStale && !toolkit)) return undefined;
  const { release, advice, replacement } = change;
  const [call] = callsOf(code.own, name);
  const isWanted = replacement && !listed.has(replacement) && (!isStale || callsOf(code.own, replacement).length > 0);
  // While the sources call it, the list is right and the cure lies there.
  const isGuess = call !== undefined || !toolkit;
  return {
    ...element.textSpan,
    severity: !toolkit ? 'hint' : isStale ? 'info' : 'warning',
    code: 'removed-api',
    message: `CUDA ${release} removed ${name}: ${advice}.`,
    tag: 'deprecated',
    related: call && [relatedAt(call, 'It is called here.')],
    fixes: [
      ...(isWanted
        ? [{ title: `Change to ${replacement}`, edits: () => setText(document, element, replacement), isGuess }]
        : []),
      removal(context, value, !isStale),
    ],
  };
}

function misfiled({ text: name, element }: Value): Finding | undefined {
  const group = apiGroupOf(name);
  if (element.name === 'cudaapi' || element.name === group) return undefined;
  return {
    ...element.textSpan,
    severity: 'warning',
    code: 'wrong-api-group',
    message: `${name} is part of the ${group === 'driver' ? 'driver' : 'runtime'} API, so it belongs in <${group}>.`,
    fixes: [{ title: `Change to <${group}>`, edits: () => renameElement(element, group) }],
  };
}

function deprecated(context: Context, { text: name, element }: Value): Finding | undefined {
  if (!apiNamed(context, name)?.deprecated) return undefined;
  const message = `${name} is deprecated in ${cudaOf(context)}.`;
  return { ...element.textSpan, severity: 'hint', code: 'deprecated-api', message, tag: 'deprecated' };
}
