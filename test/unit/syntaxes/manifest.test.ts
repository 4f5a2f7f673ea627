import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { repository } from '../../support/files';
import { scopesOf } from '../../support/grammar';
import { entry, manifest } from '../../support/manifest';

it.each([
  ['<sm-arch>sm90a</sm-arch>', 'sm90a', 'constant.numeric'],
  ['<from>7.5</from>', '7.5', 'constant.numeric'],
  ['<toolkit>\n  cudaMalloc\n</toolkit>', 'cudaMalloc', 'support.function'],
  ['<flag>-Xcompiler -fopenmp</flag>', '-fopenmp', 'variable.parameter'],
  ['<path os="linux">lib/$(TARGET_OS)</path>', '$(TARGET_OS)', 'variable.other'],
  ['<path os="linux">lib</path>', 'os', 'entity.other.attribute-name'],
  ['<path os="linux">lib</path>', 'linux', 'string.quoted'],
  ['<path\n  os="linux">lib</path>', 'lib', 'string.unquoted.path'],
  ['<type>exe</type>', 'exe', 'constant.language'],
  ['<toolkit><!-- cudaFree --></toolkit>', 'cudaFree', 'comment.block'],
  ['<description><![CDATA[<type>]]></description>', '<type>', 'string.unquoted.cdata'],
  ['<title>A &amp; B</title>', '&amp;', 'constant.character.entity'],
  ['<sm-\n<title>x</title>', 'title', 'entity.name.tag'],
  ['<library os="li\n<title>x</title>', 'title', 'entity.name.tag'],
  ['<toolkit />plain', 'plain', 'text.xml'],
  ['<title>sm90</title>', 'sm90', 'text.xml'],
  ['<include-path>sm90</include-path>', 'sm90', 'string.unquoted.path'],
])('in %j, %s is %s', async (text, word, scope) => {
  expect((await scopesOf('cuda-manifest', text, word)).at(-1)).toContain(scope);
});

const snippets = JSON.parse(fs.readFileSync(path.join(repository, 'syntaxes/cuda-manifest.snippets.json'), 'utf8'));

it.each(Object.entries(snippets))(
  'the snippet "%s" gives a manifest with no findings',
  async (_, { body, isFileTemplate }) => {
    const text = body
      .join('\n')
      .replace(/\$\{TM_DIRECTORY.*?\}/, 'demo')
      .replace(/\$\{\d[:|]([^,|}]*)[^}]*\}|\$\d/g, '$1');
    expect(
      await manifest(isFileTemplate ? text : entry(text), { files: { 'main.cu': '', 'kernels.cu': '' } }).summary(),
    ).toEqual([]);
  },
);
