import { expect, test } from 'vitest';
import { complete } from '../../../server/language/completion';
import { hover } from '../../../server/language/hover';
import { ruleLanguage } from '../../../server/rules/language';
import { applyEdits } from '../../../server/xml/edits';
import { cudaRule, definitions, props, ruleSource, smallToolchain, targets } from '../../support/rules';

/** The source without its `|`, and the offset of that mark. */
const at = (marked, beside = {}) =>
  [ruleSource(marked.replace('|', ''), beside, smallToolchain()), marked.indexOf('|')] as const;

test.each([
  ['<Bool|', 'BoolProperty', '<BoolProperty>'],
  ['<Rule.|', 'Rule.Categories', '<Rule.Categories>'],
  ['<IntProperty Mi| />', 'MinValue', '<IntProperty MinValue="" />'],
  ['<IntProperty Visible="|"/>', 'false', '<IntProperty Visible="false"/>'],
  [
    '<IntProperty Category="a&amp;b"/><IntProperty Category="|"/>',
    'a&b',
    '<IntProperty Category="a&amp;b"/><IntProperty Category="a&amp;b"/>',
  ],
  ['<IntProperty Switch="-DA=[|"/>', 'value', '<IntProperty Switch="-DA=[value]"/>'],
  ['<IntProperty Name="N"/><IntProperty Switch="[|]"/>', 'N', '<IntProperty Name="N"/><IntProperty Switch="[N]"/>'],
  ['<IntProperty Switch="-G -max|"/>', '-maxrregcount', '<IntProperty Switch="-G -maxrregcount="/>'],
  ['<BoolProperty SwitchPrefix="-" Switch="cu|"/>', 'cubin', '<BoolProperty SwitchPrefix="-" Switch="cubin"/>'],
  ['<BoolProperty Switch="-cudart s|"/>', 'shared', '<BoolProperty Switch="-cudart shared"/>'],
  ['<BoolProperty Switch="-gencode=arch=|"/>', 'compute_90', '<BoolProperty Switch="-gencode=arch=compute_90"/>'],
])('%s completes with %s', async (body, label, expected) => {
  const [source, offset] = at(cudaRule(body));
  const { span, insert } = (await complete(ruleLanguage, source, offset)).find((item) => item.label === label);
  expect(applyEdits(source.document.text, [{ ...span, text: insert ?? label }])).toBe(cudaRule(expected));
});

test.each([
  ['<BoolProperty Name="A" Switch="-DA -|G"/>', 'debug information for device code'],
  ['<BoolProperty Name="A" Switch="-device|emu"/>', 'was removed'],
  ['<StringListProperty Name="|A" Switch="-D"/>', 'A;B  →  -DA -DB'],
  ['<EnumProperty Name="A"><EnumValue Name="|x" Switch="-c"/></EnumProperty>', 'x  →  -c'],
  ['<BoolProperty Reverse|Switch=""/>', 'when it is false'],
])('hover in %s', async (body, expected) => {
  expect((await hover(ruleLanguage, ...at(cudaRule(body)))).markdown).toContain(expected);
});

test.each([
  cudaRule('<Rule.Categories><Category Name="^C"/></Rule.Categories><BoolProperty Name="A" Category="|C"/>'),
  cudaRule('<BoolProperty Name="A"><Argument Property="|b"/></BoolProperty><StringProperty Name="^B"/>'),
  cudaRule('<BoolProperty Name="A" Switch="&quot;[|B]"/><StringProperty Name="^B"/>'),
  definitions('<FileExtension Name=".a" ContentType="|C"/><ContentType Name="^C"/>'),
])('definition %#', async (marked) => {
  const start = marked.replace('|', '').indexOf('^');
  expect(await ruleLanguage.definition(...at(marked.replace('^', '')))).toEqual([{ start, end: start + 1 }]);
});

test('a property is found and renamed in the rule, the .props and the .targets', async () => {
  const files = (name) => [
    cudaRule(`<StringProperty Name="${name}"/><BoolProperty Name="B"><Argument Property="${name}"/></BoolProperty>`),
    props(
      `<${name}>%(${name});a</${name}><CommandLineTemplate>&quot;nvcc&quot; [${name}] [[Include]</CommandLineTemplate>`,
    ),
    targets(
      'R',
      `<ItemGroup><R Include="a"/><Other><Include>%(Include)</Include></Other></ItemGroup><Target><R ${name}="%(R.${name})"/></Target>`,
    ),
  ];
  const [text, propsText, targetsText] = files('Include');
  const cursor = at(text.replace('Include', 'In|clude'), { 'r.props': propsText, 'r.targets': targetsText });
  expect(await ruleLanguage.references(...cursor)).toHaveLength(8);
  expect((await ruleLanguage.rename(...cursor, 'Folders')).map((file) => applyEdits(file.text, file.edits))).toEqual(
    files('Folders'),
  );
  for (const name of ['b', 'a b', 'ToolName', 'AllOptions'])
    expect(() => ruleLanguage.rename(...cursor, name)).toThrow(name);
});

test('renaming an enum value follows its default', async () => {
  const cursor = at(cudaRule('<EnumProperty Name="E"><EnumValue Name="|x"/></EnumProperty>'), {
    'r.props': props('<E>X</E><F>x</F>'),
  });
  const [, { text, edits }] = await ruleLanguage.rename(...cursor, 'y');
  expect(applyEdits(text, edits)).toBe(props('<E>y</E><F>x</F>'));
});
