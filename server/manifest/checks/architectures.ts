import { architectures } from '../../../schemas/architectures';
import { describeLimits, isAllowed } from '../../build/targets';
import type { Finding, Fix } from '../../language/language';
import { listOf } from '../../language/suggest';
import type { ArchitectureLimits } from '../../project/project';
import { architectureNumber, isAccepted, parseArchitecture, type Architecture } from '../../toolchain/architecture';
import { compareVersions, releaseOf } from '../../toolchain/version';
import { removeElement, setText } from '../../xml/edits';
import { availableArchitectures, capabilityOf, factsOf, manifestSpelling } from '../architectures';
import { placesOf, type Context } from '../context';
import { elementText, updateEntries } from '../entries';
import { architectureLimitsOf } from '../meaning';
import type { Value } from '../model';

interface Listed extends Value {
  architecture: Architecture;
}

const known = Object.keys(architectures) as Architecture[];
/** With no toolkit to ask, only what left with this release or earlier is taken to be out of date. */
const longGone = '11.0';

export function checkArchitectures(context: Context): Finding[] {
  const { manifest, toolkit } = context;
  const { from, include, exclude } = manifest.supportedArchitectures;
  const limits = architectureLimitsOf(manifest);
  const existing = [...known, ...(toolkit?.architectures ?? [])];
  const exists = ({ architecture }: Listed): boolean =>
    isAccepted(architecture, existing) || (!toolkit && mayBeNewer(architecture));
  const isRejected = ({ architecture }: Listed): boolean =>
    toolkit
      ? !isAccepted(architecture, toolkit.architectures)
      : compareVersions(factsOf(architecture)?.removed ?? '99', longGone) <= 0;

  const listed = parsed(manifest.architectures);
  const real = listed.filter(exists);
  const rejected = real.filter(isRejected);
  const accepted = real.filter((value) => !isRejected(value));
  const unfit = accepted.filter(({ architecture }) => !isAllowed(architecture, limits));
  const usable = accepted.filter(({ architecture }) => isAllowed(architecture, limits));
  const updates = (stale: Listed[]): Fix[] => updateFixes(context, limits, stale, usable);
  const unknown = [...listed, ...parsed([...(from ? [from] : []), ...include, ...exclude])].filter(
    (value) => !exists(value),
  );
  const findings = unknown.map((value) => unknownArchitecture(context, value));

  if (rejected.length > 0) {
    const cuda = toolkit ? `CUDA ${releaseOf(toolkit.version)}` : `CUDA ${longGone} and later`;
    findings.push({
      ...placesOf(rejected, 'Not supported either.'),
      severity: !toolkit ? 'hint' : usable.length > 0 ? 'info' : 'warning',
      code: 'unsupported-architecture',
      message: `${cuda} cannot build for ${namesOf(rejected)}.${toolkit ? ` The build leaves ${rejected.length > 1 ? 'them' : 'it'} out.` : ''}`,
      fixes: updates(rejected),
    });
  }
  if (unfit.length > 0) {
    findings.push({
      ...placesOf(unfit, 'Ruled out too.'),
      severity: 'warning',
      code: 'architecture-conflict',
      message: `The manifest lists ${namesOf(unfit)}, but says that its code needs ${describeLimits(limits)}.`,
      fixes: updates(unfit),
    });
  }
  const limit = from ?? include[0] ?? exclude[0];
  return limit && !unknown.some(({ element }) => element === limit.element)
    ? [...findings, ...checkLimits(context, limits, limit)]
    : findings;
}

function parsed(values: Value[]): Listed[] {
  return values.flatMap((value) => {
    const architecture = parseArchitecture(value.text);
    return architecture ? [{ ...value, architecture }] : [];
  });
}

function namesOf(values: Listed[]): string {
  return listOf([...new Set(values.map(({ text }) => text))]);
}

function mayBeNewer(architecture: Architecture): boolean {
  const lead = architectureNumber(architecture) - architectureNumber(known.at(-1) ?? architecture);
  return lead > 0 && lead < 50;
}

function unknownArchitecture(context: Context, { architecture, text, element }: Listed): Finding {
  const isTarget = element.name === 'sm-arch';
  const below = known.findLast((name) => architectureNumber(name) <= architectureNumber(architecture)) ?? architecture;
  const nearest = isTarget ? manifestSpelling(below) : capabilityOf(below);
  const { toolkit } = context;
  const message =
    toolkit && mayBeNewer(architecture)
      ? `CUDA ${releaseOf(toolkit.version)} knows no architecture ${text}.`
      : `No GPU has the architecture ${text}.`;
  return {
    ...element.textSpan,
    severity: 'warning',
    code: 'unknown-architecture',
    message: `${message} The nearest is ${nearest}.`,
    fixes: [
      { title: `Change to ${nearest}`, edits: () => setText(context.document, element, nearest), isGuess: true },
      { title: `Remove ${text}`, edits: () => [removeElement(context.document, element)], isGuess: true },
    ],
  };
}

function updateFixes(context: Context, limits: ArchitectureLimits, stale: Listed[], usable: Listed[]): Fix[] {
  const { document, manifest, toolkit } = context;
  const has = new Set(usable.map(({ architecture }) => architectureNumber(architecture)));
  const others = availableArchitectures(context).filter(
    (name) => isAllowed(name, limits) && !has.has(architectureNumber(name)),
  );
  const fix = (title: string, added: Architecture[], isGuess: boolean): Fix => ({
    title: `Update architectures: ${title}`,
    isGuess,
    edits: () =>
      updateEntries(
        document,
        manifest.architectures.map(({ element }) => element),
        stale.map(({ element }) => element),
        added.map((name) => elementText('sm-arch', manifestSpelling(name))),
      ),
  });
  const [lowest] = usable.length > 0 ? [] : others;
  // An architecture that is newer than the toolkit may be there for a colleague's.
  const isGuess =
    !toolkit ||
    stale.some(
      ({ architecture }) =>
        isAllowed(architecture, limits) && compareVersions(factsOf(architecture)?.since ?? '0', toolkit.version) > 0,
    );
  const least = lowest
    ? fix(`replace ${namesOf(stale)} with ${manifestSpelling(lowest)}`, [lowest], isGuess)
    : fix(`remove ${namesOf(stale)}`, [], isGuess);
  return others.length > (lowest ? 1 : 0)
    ? [least, fix(`list all that ${toolkit ? 'this toolkit supports' : 'are current'}`, others, true)]
    : [least];
}

function checkLimits({ toolkit, toolchain }: Context, limits: ArchitectureLimits, { element }: Value): Finding[] {
  const needs = `The code needs ${describeLimits(limits)}`;
  if (toolkit && !toolkit.architectures.some((name) => isAllowed(name, limits))) {
    const message = `${needs}, which CUDA ${releaseOf(toolkit.version)} cannot build for.`;
    return [{ ...element.textSpan, severity: 'warning', code: 'no-architecture', message }];
  }
  const gpus = toolchain?.gpus ?? [];
  if (gpus.length === 0 || gpus.some(({ architecture }) => isAllowed(architecture, limits))) return [];
  const message = `${needs}, so it cannot run on this machine's ${listOf([...new Set(gpus.map(({ name, architecture }) => `${name} (${architecture})`))])}.`;
  return [{ ...element.textSpan, severity: 'info', code: 'gpu-not-supported', message }];
}
