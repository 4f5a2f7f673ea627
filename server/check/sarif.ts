import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json';
import type { Diagnostic, Location } from '../diagnostic';
import { helpUrl } from '../language/help';
import type { CheckResult } from './check';

const levels = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

/** A SARIF 2.1.0 log. Files are named relative to `root`, as code-scanning services expect. */
export function toSarif(results: CheckResult[], root: string): object {
  const rules = new Map(
    results.flatMap(({ language, diagnostics }) => diagnostics.map(({ code }) => [code, language] as const)),
  );
  const locationOf = ({ file, line, column, endLine, endColumn }: Location & Partial<Diagnostic>): object => {
    const relative = path.relative(root, file).split(path.sep);
    const artifactLocation =
      relative[0] === '..' || path.isAbsolute(relative.join(path.sep))
        ? { uri: pathToFileURL(file).href }
        : { uri: relative.map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' };
    return {
      physicalLocation: { artifactLocation, region: { startLine: line, startColumn: column, endLine, endColumn } },
    };
  };
  const run = {
    tool: {
      driver: {
        name: 'cuda-workbench',
        version,
        rules: [...rules].map(([id, language]) => ({ id, helpUri: helpUrl(language, id) })),
      },
    },
    originalUriBaseIds: { SRCROOT: { uri: pathToFileURL(path.join(root, path.sep)).href } },
    columnKind: 'utf16CodeUnits',
    results: results
      .flatMap(({ diagnostics }) => diagnostics)
      .map((diagnostic) => ({
        ruleId: diagnostic.code,
        level: levels[diagnostic.severity],
        message: { text: diagnostic.message },
        locations: [locationOf(diagnostic)],
        relatedLocations: diagnostic.related?.map((item, id) => ({
          id,
          ...locationOf(item),
          message: { text: item.message },
        })),
      })),
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}
