import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { editsOf, findingsOf } from '../../../server/language/findings';
import { severities } from '../../../server/rules/findings';
import { ruleLanguage } from '../../../server/rules/language';
import { applyEdits } from '../../../server/xml/edits';
import { repository } from '../../support/files';
import { cudaRule, definitions, props, rule, ruleSource, smallToolchain, summary, targets } from '../../support/rules';

const check = (text, beside = {}) => summary(ruleSource(text, beside, smallToolchain()));

async function firstFix(text, beside = {}) {
  const [{ fixes }] = await findingsOf(ruleLanguage, ruleSource(text, beside, smallToolchain()));
  return { text: applyEdits(text, editsOf(fixes[0])), fix: fixes[0] };
}

describe('task generation', () => {
  const dotted = '<StringProperty Name="a.b"/>';
  const page = rule(dotted, 'PageTemplate="generic"');

  test.each([
    [page, {}, []],
    [page, { 'r.targets': targets() }, ['error task-name: a.b']],
    [page, { 'R.TARGETS': targets('r') }, ['error task-name: a.b']],
    [page, { 'other.targets': targets() }, []],
    [page, { 'other.targets': targets().replace('$(MSBuildThisFileName)', 'r') }, ['error task-name: a.b']],
    [rule(dotted, 'PageTemplate="tool"'), {}, ['error task-name: a.b']],
    [rule(dotted, 'PageTemplate="tool"'), { 'r.targets': '<Project/>' }, []],
    [rule(dotted), {}, ['warning task-name: a.b']],
    [rule(''), { 'r.targets': targets('R', '<Target><R/></Target>') }, ['warning no-program: R']],
    [rule(''), { 'r.targets': targets('R', '<Target><R ToolExe="a"/></Target>') }, []],
    [rule(''), { 'r.targets': targets('Q') }, ['error task-missing: R']],
    [
      '<Rule Name="R" xmlns="http://schemas.microsoft.com/build/2009/properties"/>',
      { 'r.targets': targets() },
      ['error task-root: Rule'],
    ],
    [
      cudaRule('<BoolProperty Name="A"/><IntProperty Name="A"/><IntProperty Name="a"/>'),
      {},
      ['error duplicate-property: A', 'warning name-collision: a'],
    ],
    [
      cudaRule('<BoolProperty Name="R"/><BoolProperty Name="größe" Default="true"/>'),
      {},
      ['error task-name: R', 'warning task-default: true'],
    ],
  ])('%#', async (text, beside, expected) => expect(await check(text, beside)).toEqual(expected));
});

test.each([
  [rule('<BoolProperty Name="A" Category="X"/><BoolProperty Name="B" Category="X"/>'), ['undeclared-category: X']],
  [rule('<BoolProperty Name="A" Category="X"/>', 'OverrideMode="Extend"'), []],
  [rule('<EnumProperty Name="A"><EnumValue Name="x"/><EnumValue Name="X"/></EnumProperty>'), ['duplicate-name: X']],
  [rule('<IntProperty Name="A" MinValue="2" MaxValue="1"/>'), ['empty-range: A']],
  [rule('<BoolProperty Name="A"><Argument Property="B"/></BoolProperty>'), ['dangling-reference: B']],
  [
    definitions('<FileExtension Name=".a" ContentType="C"/><FileExtension Name=".h" ContentType="CppHeader"/>'),
    ['dangling-reference: C'],
  ],
  [definitions('<ContentType Name="C" ItemType="I"/>'), ['dangling-reference: I']],
  [rule('<BoolProperty Name="A" Switch="-a[value]"/>'), ['never-substituted: [value]']],
  [rule('<StringProperty Name="A" Switch="&quot;[value]&quot; [B]"/>'), ['never-substituted: [B]']],
  [rule('<StringProperty Name="A" Switch="%(Filename)"/>'), ['never-substituted: %(Filename)']],
  [rule('<StringListProperty Name="A" Switch="/D" Separator=";"/>'), ['list-separator: Separator=";"']],
  [rule('<StringListProperty Name="A" Switch="/reference:" Separator=";"/>'), []],
  [rule('<BoolProperty Name="A" Switch="-deviceemu"/>', 'ToolName="nasm"'), []],
  [cudaRule('<StringListProperty Name="A" Switch="-D" Separator=","/>'), []],
  [
    cudaRule('<BoolProperty Name="A" Switch="-DA -deviceemu /W3 -EHsc -Xcompiler -Wshadow"/>'),
    ['nvcc-switch: -deviceemu'],
  ],
  [cudaRule('<BoolProperty Name="A" Switch="G" ReverseSwitch="nope"/>', 'SwitchPrefix="-"'), ['nvcc-switch: nope']],
  [
    cudaRule('<IntProperty Name="A" Switch="-maxrregcount"/><IntProperty Name="B" Switch="-maxrregcount="/>'),
    ['nvcc-switch: -maxrregcount'],
  ],
  [
    cudaRule('<StringProperty Name="A" Switch="-nope[value]"/><StringProperty Name="B" Switch="-arch=sm_[value]"/>'),
    ['nvcc-switch: -nope[value]'],
  ],
  [cudaRule('<BoolProperty Name="A" Switch="-cudart dynamic"/>'), ['nvcc-switch: -cudart dynamic']],
  [cudaRule('<BoolProperty Name="A" Switch="-gencode arch=compute_90,code=[sm_90,compute_90]"/>'), []],
  [cudaRule('<BoolProperty Name="A" DisplayName="sm_75" Switch="-arch=sm_90"/>'), ['misleading-name: sm_75']],
  [cudaRule('<BoolProperty Name="A" DisplayName="Level 3 (/W3)" Switch="/W4"/>'), ['misleading-name: Level 3 (/W3)']],
  [cudaRule('<BoolProperty Name="A" DisplayName="Debug information (--device-debug)" Switch="-G"/>'), []],
  [
    cudaRule('<BoolProperty Name="A" DisplayName="Debug information" Switch="-DDEBUG"/>'),
    ['misleading-name: Debug information'],
  ],
  [
    '<VisualStudioToolFile><Rules><CustomBuildRule Name="CUDA rule"><Properties><BooleanProperty Name="a b" Odd="1" Switch="-gpu $(X)"/></Properties></CustomBuildRule></Rules></VisualStudioToolFile>',
    ['nvcc-switch: -gpu'],
  ],
])('warns of what MSBuild tolerates: %#', async (text, expected) => {
  expect(await check(text)).toEqual(expected.map((item) => `warning ${item}`));
});

test('without a toolkit, only long-removed switches are reported', async () => {
  const text = cudaRule('<BoolProperty Name="A" Switch="-arch=sm_52 --next-year -gpu"/>');
  expect(await summary(ruleSource(text))).toEqual(['warning nvcc-switch: -gpu']);
});

describe('with a .props file', () => {
  const text =
    cudaRule(`<BoolProperty Name="A" Switch="-G"/><BoolProperty Name="B" Switch="-c"/><StringProperty Name="AdditionalOptions"/>
    <EnumProperty Name="E"><EnumValue Name="x" Switch="-DX"/></EnumProperty>`);
  const template = (value) => `<CommandLineTemplate>${value}</CommandLineTemplate>`;
  const all = template('nvcc [AllOptions] [AdditionalOptions]');

  test.each([
    [props(all + '<E>X</E><A>$(Macro)</A>'), []],
    [props(template('nvcc [AllOptions]')), ['unused-property: AdditionalOptions']],
    [props(template('nvcc [a] [[B] [E] [AdditionalOptions]')), ['unused-property: B']],
    [props('<Base>[A] $(More)</Base>' + template('nvcc %(R.Base) [AdditionalOptions]'), '<More>[B] [E]</More>'), []],
    [props(template('nvcc [AllOptions] [AdditionalOptions] [Nope]')), ['unknown-token: R']],
    [props(all + '<E>y</E>'), ['bad-default: E']],
    [props(all + '<Outputs>[B]</Outputs>'), ['never-substituted: B']],
    ['<Project>', ['unreadable-companion: ProjectSchemaDefinitions']],
  ])('%#', async (content, expected) => {
    expect(await check(text, { 'r.props': content })).toEqual(expected.map((item) => `warning ${item}`));
  });

  test('what the template hands to the host compiler is not judged', async () => {
    const host = cudaRule('<BoolProperty Name="A" Switch="-Wshadow"/>');
    expect(await check(host, { 'r.props': props(template('nvcc -Xcompiler "/nologo [A]"')) })).toEqual([]);
    expect(await check(host, { 'r.props': props(template('nvcc [A]')) })).toEqual(['warning nvcc-switch: -Wshadow']);
  });
});

describe('fixes', () => {
  const flag = (text) => `<BoolProperty Name="A" Switch="${text}"/>`;
  const used = '<BoolProperty Name="A" Category="a&amp;b"/>';
  const category = '<Category Name="a&amp;b" DisplayName="a&amp;b" />';

  test.each([
    [flag('-deviceemu -DX'), flag('-DX')],
    [flag('-DX -deviceemu'), flag('-DX')],
    [flag('--opencc-options -LIST:source=on'), flag('--source-in-ptx')],
    [flag('-o &quot;a b&quot; -compile'), flag('-o &quot;a b&quot; --compile')],
    ['<IntProperty Name="A" Switch="-maxrregcount"/>', '<IntProperty Name="A" Switch="-maxrregcount="/>'],
    ['<StringListProperty Name="A"\n  Separator=";"\n  Switch="-D"/>', '<StringListProperty Name="A"\n  Switch="-D"/>'],
    [used, `<Rule.Categories>${category}</Rule.Categories>${used}`],
    [`<Rule.Categories/>${used}`, `<Rule.Categories>${category}</Rule.Categories>${used}`],
    ['<StringProperty Name="A" SubType="file"/>', '<StringProperty Name="A" Subtype="file"/>'],
  ])('%s', async (before, after) => expect((await firstFix(cudaRule(before))).text).toBe(cudaRule(after)));

  const architectures = (...numbers) =>
    cudaRule(
      `\n<EnumProperty Name="Arch">\n  <EnumValue Name="0" Switch=""/>${numbers
        .map(
          (n) =>
            `\n  <EnumValue Name="${n}" DisplayName="sm_${n}" Switch="-gencode=arch=compute_${n},code=\\&quot;sm_${n},compute_${n}\\&quot;"/>`,
        )
        .join('')}\n</EnumProperty>`,
    );

  test.each([[[52, 60]], [[52, 90]], [[75, 101]]])('architectures %j become the toolkit’s', async (numbers) => {
    expect((await firstFix(architectures(...numbers))).text).toBe(architectures(75, 90, 100));
  });

  test('a default in the .props file moves off a removed architecture', async () => {
    const { fix } = await firstFix(architectures(52, 60), { 'r.props': props('<Arch>60</Arch>') });
    expect(fix.elsewhere().map(({ text, edits }) => applyEdits(text, edits))).toEqual([props('<Arch>90</Arch>')]);
  });
});

test('the manual has a heading for every code', () => {
  const manual = fs.readFileSync(path.join(repository, 'docs', ruleLanguage.helpPage), 'utf8');
  expect(manual.match(/(?<=^### )rule-.*/gm).sort()).toEqual(Object.keys(severities).sort());
});
