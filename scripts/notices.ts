import fs from 'node:fs';
import path from 'node:path';
import type { Metafile } from 'esbuild';

interface PackageManifest {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
}

/** The folders of the packages that have code in a bundle. A package that tree shaking removed is not among them. */
function bundledPackages(metafiles: Metafile[]): Set<string> {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap((o) => Object.entries(o.inputs)));
  return new Set(
    inputs
      .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
      .flatMap(([file]) => /^(?!\(disabled\)).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
}

function noticeOf(folder: string): string {
  const read = (file: string): string => fs.readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license, repository } = JSON.parse(read('package.json')) as PackageManifest;
  const texts = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice|third-?party)/i.test(file));
  if (!license && texts.length === 0) throw new Error(`${name} is bundled but states no licence.`);
  const source = typeof repository === 'object' ? repository.url : repository;
  return [`${name} ${version}`, license && `Licence: ${license}`, source && `Source: ${source}`]
    .concat(texts.map((file) => `\n${read(file)}`))
    .filter(Boolean)
    .join('\n');
}

export function thirdPartyNotices(metafiles: Metafile[]): string {
  const notices = new Set([...bundledPackages(metafiles)].map(noticeOf).sort());
  return ['CUDA Workbench includes the following software.', ...notices].join(`\n\n${'='.repeat(80)}\n`) + '\n';
}
