import path from 'node:path';
import type { Finding, Source } from '../language/language';
import { appliesTo } from '../project/platform';
import { hostPlatform } from '../toolchain/discover';
import type { Platform, Toolkit } from '../toolchain/toolchain';
import type { Span, XmlElement } from '../xml/tree';
import { readManifest, type Manifest, type Value } from './model';

/** What every check and editor feature of a manifest starts from. */
export interface Context extends Source {
  manifest: Manifest;
  /** Absent for a document that is not on disk. */
  folder?: string;
  toolkit?: Toolkit;
  target: Platform;
}

export function contextOf(source: Source): Context {
  const { file, document, toolchain } = source;
  return {
    ...source,
    manifest: readManifest(document.root),
    folder: file && path.dirname(file),
    toolkit: toolchain?.toolkit,
    target: toolchain?.target ?? hostPlatform,
  };
}

/** The values that a build on this machine would use. */
export function applicable({ target }: Context, values: Value[]): Value[] {
  return values.filter(({ os, arch, framework }) => !framework && appliesTo({ platform: os, arch }, target));
}

const maxRelated = 100;

/** Where to report values that share one cause: at the first, with the others as related places. */
export function placesOf(values: { element: XmlElement }[], message: string): Span & Pick<Finding, 'related'> {
  const [first = { start: 0, end: 0 }, ...others] = values.slice(0, maxRelated).map(({ element }) => element.textSpan);
  return { ...first, related: others.length > 0 ? others.map((span) => ({ ...span, message })) : undefined };
}
