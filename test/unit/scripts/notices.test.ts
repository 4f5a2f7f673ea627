import { buildSync } from 'esbuild';
import path from 'node:path';
import { expect, test } from 'vitest';
import { thirdPartyNotices } from '../../../scripts/notices';
import { tempFolder } from '../../support/files';

const library = (name, manifest) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, version: '1.2.3', sideEffects: false, ...manifest }),
  [`node_modules/${name}/index.js`]: 'export const value = () => 1;',
});

function noticesFor(files) {
  const entryPoints = [path.join(tempFolder(files), 'main.js')];
  return thirdPartyNotices([buildSync({ entryPoints, bundle: true, write: false, metafile: true }).metafile]);
}

test('gives the licence and source of what is bundled, and of nothing else', () => {
  const notices = noticesFor({
    'main.js': 'import { value } from "@scope/used"; import { value as other } from "unused"; console.log(value);',
    ...library('@scope/used', { license: 'EPL-2.0', repository: { url: 'https://example.org/used' } }),
    ...library('unused', { license: 'MIT' }),
    'node_modules/@scope/used/LICENSE.md': 'The terms.',
    'node_modules/@scope/used/NOTICE': 'The credits.',
  });
  expect(notices).toContain(
    '@scope/used 1.2.3\nLicence: EPL-2.0\nSource: https://example.org/used\n\nThe terms.\n\nThe credits.',
  );
  expect(notices).not.toContain('unused');
});

test('refuses a package that states no licence', () => {
  const files = { 'main.js': 'export { value } from "silent";', ...library('silent', {}) };
  expect(() => noticesFor(files)).toThrow('silent is bundled but states no licence');
});
