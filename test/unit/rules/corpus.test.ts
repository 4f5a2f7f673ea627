import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { checkFile } from '../../../server/check/check';
import { createDisk } from '../../../server/language/disk';
import { chooseRule, commandLineOf, loadRules, valuesFor } from '../../../server/rules/command-line';
import { labelOf } from '../../../server/rules/model';
import { corpus, hasCorpus, repository, tempFolder } from '../../support/files';
import { rule, ruleSource, summary, targets } from '../../support/rules';

const xmllint = which.sync('xmllint', { nothrow: true });
const validate = (xsd, file) =>
  execFileSync(xmllint, ['--noout', '--schema', path.join(repository, 'schemas', xsd), file], { stdio: 'pipe' });

describe.skipIf(!hasCorpus)('the corpus', () => {
  const read = (file) => (hasCorpus ? fs.readFileSync(path.join(corpus, file), 'utf8') : '');
  const cases = read('rule-cases.jsonl')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const files = globSync('rules/**/*.{xml,xaml,rules}', { cwd: corpus }).filter(() => hasCorpus);
  const check = async (file) => (await checkFile(path.join(corpus, file), { disk: createDisk() })).diagnostics;

  test.each(cases)('$id agrees with MSBuild', async ({ xml, rule: name, set, result }) => {
    const source = ruleSource(xml, name ? { 'r.targets': targets(name) } : {});
    const findings = await summary(source);
    const errors = findings.filter((item) => item.startsWith('error'));
    const render = () => {
      const file = loadRules(source);
      const chosen = chooseRule(file, name);
      return commandLineOf(file, chosen, valuesFor(file, chosen, Object.entries(set ?? {}))).commandLine;
    };
    if (result.includes('AddDefaults'))
      return expect(findings).toContainEqual(expect.stringMatching(/^warning task-default/));
    if (result.startsWith('FAIL@ui')) return expect(findings).toEqual(['warning duplicate-name: a']);
    if (/^FAIL@(load|parse|compile)/.test(result)) {
      expect(errors.map((error) => /task-|duplicate-property/.test(error))).toEqual([!result.startsWith('FAIL@load')]);
      return expect(render).toThrow();
    }
    expect(errors).toEqual([]);
    if (result.startsWith('FAIL@run')) expect(render).toThrow();
    if (result.startsWith('<')) expect(`<${render()}> `).toBe(result);
    if (result.includes('dn=')) expect(result).toContain(`dn="${labelOf(loadRules(source).rules[0])}"`);
  });

  test.each(files)('%s has no error, and CUDA findings only if it is for CUDA', async (file) => {
    const diagnostics = await check(file);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(diagnostics.some(({ code }) => /nvcc|misleading/.test(code))).toBe(/cuda/i.test(path.basename(file)));
  });

  test("BOINC's rule shows the properties that its template leaves out", async () => {
    const unused = (await check('rules/BOINC+boinc/nvcuda.xml')).filter(({ code }) => code === 'rule-unused-property');
    expect(unused.map(({ line }) => line)).toEqual([91, 96, 101, 133, 167, 251, 439]);
  });

  test.skipIf(!xmllint).each(files.filter((file) => !file.endsWith('.rules')))('the XSD accepts %s', (file) => {
    expect(() =>
      validate(read(file).includes('2009/properties') ? 'rule-2009.xsd' : 'rule.xsd', path.join(corpus, file)),
    ).not.toThrow();
  });
});

test.skipIf(!xmllint)('the XSD refuses unknown members and bad values', () => {
  const validates = (body) => () => validate('rule-2009.xsd', path.join(tempFolder({ 'r.xml': rule(body) }), 'r.xml'));
  expect(validates('<BoolProperty Name="A" Visible="FALSE"/>')).not.toThrow();
  for (const body of [
    '<BoolProperty Visible="0"/>',
    '<IntProperty MinValue="1.5"/>',
    '<BoolProperty SubType="a"/>',
    '<EnumValue/>',
  ]) {
    expect(validates(body)).toThrow();
  }
});
