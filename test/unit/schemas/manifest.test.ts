import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { files } from '../../../schemas/manifest.generate';
import { corpus, hasCorpus, repository, tempFolder } from '../../support/files';
import { entry, manifest } from '../../support/manifest';
import { tool } from '../../support/tools';

const [xsd, dtd] = Object.keys(files).map((name) => path.join(repository, 'schemas', name));
const xmllint = (...args) => spawnSync(tool('xmllint'), ['--noout', '--nonet', ...args], { encoding: 'utf8' });

it.each(Object.entries(files))('%s is up to date', (name, content) => {
  expect(fs.readFileSync(path.join(repository, 'schemas', name), 'utf8')).toBe(content);
});

it.each([
  [
    '<type>EXE</type><sm-arch/><sm-arch> sm90a </sm-arch><libraries><library os="Windows">m</library></libraries>',
    true,
  ],
  ['<supported_envs><env><platform>linux</platform><arch>arm</arch></env></supported_envs>', true],
  ['<nmae/>', false],
  ['<name>a</name><name>b</name>', false],
  ['<keyword/>', false],
  ['<libraries>m</libraries>', false],
  ['<libraries><library system="linux"/></libraries>', false],
  ['<type>program</type>', false],
  ['<sm-arch>hopper</sm-arch>', false],
])('the XSD and the checks agree on %s', async (body, isValid) => {
  const file = path.join(tempFolder({ 'm.xml': entry(body) }), 'm.xml');
  expect([xmllint('--schema', xsd, file).status === 0, (await manifest(entry(body)).summary()).length === 0]).toEqual([
    isValid,
    isValid,
  ]);
});

it.skipIf(!hasCorpus)('both schemas accept the corpus, but for the file with stray text', () => {
  const manifests = globSync('{manifests,examples}/**/NsightEclipse.xml', { cwd: corpus, absolute: true });
  for (const schema of [
    ['--schema', xsd],
    ['--dtdvalid', dtd],
  ]) {
    const refused = xmllint(...schema, ...manifests).stderr.matchAll(/([^/]+)\/NsightEclipse.xml:.*validity error/g);
    expect([...new Set([...refused].map(([, folder]) => folder))]).toEqual(['nvgraph_SSSP']);
  }
});

it('documents every code that a check can give', () => {
  const sources = globSync(['server/manifest/**/*.ts', 'server/language/*.ts'], { cwd: repository, absolute: true });
  const pattern = /[cC]ode(?::| =) '([a-z-]+)'|findings\('([a-z-]+)'|warn\(\s*context,\s*\w+,\s*'([a-z-]+)'/g;
  const codes = sources.flatMap((file) =>
    [...fs.readFileSync(file, 'utf8').matchAll(pattern)].map(([, a, b, c]) => a ?? b ?? c),
  );
  const headings = [
    ...fs.readFileSync(path.join(repository, 'docs/diagnostics.md'), 'utf8').matchAll(/^### (.*)/gm),
  ].map(([, code]) => code);
  expect(headings.sort()).toEqual([...new Set(codes)].sort());
});
