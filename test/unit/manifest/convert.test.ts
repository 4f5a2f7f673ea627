import fs from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { loadManifestProject } from '../../../server/project/from-manifest';
import { readXmlText } from '../../../server/xml/read';
import { corpus, hasCorpus } from '../../support/files';
import { manifest } from '../../support/manifest';

const flat = `<entry>
  <name>A Title</name>
  <minspec>SM 8.0</minspec>
  <keywords>CUDA, A &amp; B</keywords>
  <keyconcepts level="basic">One</keyconcepts>
  <!-- before -->
  <cudaapi>cudaFree</cudaapi> <!-- trailing -->
  <!-- between -->
  <cudaapi>cuInit</cudaapi>
  <library os="linux">m</library>
  <nvcc-compiler file="main.cu"><![CDATA[-DA<1]]></nvcc-compiler>
  <library>dl</library>
  <gcc-compiler os="linux">-m64 -o main.o</gcc-compiler>
  <primary-file>main.cu</primary-file>
  <supported-env>linux:x86_64, :arm</supported-env>
  <no-nsight-eclipse/>
  <video>intro.mp4</video>
</entry>`;

const nested = `<entry>
  <title>A Title</title>
  <name>project</name>
  <supported_sm_architectures>
    <from>8.0</from>
  </supported_sm_architectures>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>A &amp; B</keyword>
  </keywords>
  <keyconcepts>
    <concept level="basic">One</concept>
  </keyconcepts>
  <!-- before -->
  <cuda_api_list>
    <toolkit>cudaFree</toolkit> <!-- trailing -->
    <!-- between -->
    <driver>cuInit</driver>
  </cuda_api_list>
  <libraries>
    <library os="linux">m</library>
    <library>dl</library>
  </libraries>
  <cflags>
    <flag file="main.cu"><![CDATA[-DA<1]]></flag>
    <!-- gcc-compiler: -m64 -o main.o -->
    <flag os="linux">-Xcompiler=-m64</flag>
  </cflags>
  <primary_file>main.cu</primary_file>
  <supported_envs>
    <env>
      <arch>x86_64</arch>
      <platform>linux</platform>
    </env>
    <env>
      <arch>arm</arch>
    </env>
  </supported_envs>
  <nsight_eclipse>false</nsight_eclipse>
  <video>intro.mp4</video>
</entry>`;

/** Converts, and checks that the build sees the same project and that every comment is still there. */
async function convert(text) {
  const subject = manifest(text);
  const result = await subject.fixed('Convert');
  const projectOf = (content) => {
    fs.writeFileSync(subject.source.file, content);
    const project = loadManifestProject(subject.source.file);
    return JSON.parse(
      JSON.stringify({ ...project, flags: project.flags.filter(({ value }) => value.length) }, (key, value) =>
        key === 'line' ? undefined : value,
      ),
    );
  };
  expect(projectOf(result)).toEqual(projectOf(text));
  for (const comment of text.match(/<!--[^]*?-->/g) ?? []) expect(result).toContain(comment);
  expect(
    (await manifest(result).summary()).filter((finding) => /element|dialect|stray|well-formed|attribute/.test(finding)),
  ).toEqual([]);
  return result;
}

it('converts each kind of flat element in place', async () => {
  expect(await convert(flat)).toBe(nested);
  expect(await convert(flat.replaceAll('\n', '\r\n'))).toBe(nested.replaceAll('\n', '\r\n'));
});

it('joins what is already nested, and keeps in a comment what it cannot say', async () => {
  const text =
    '<entry><minspec>GeForce 8</minspec><library>m</library><cudaapi/><libraries><library>dl</library></libraries></entry>';
  expect(await convert(text)).toContain('<!-- minspec: GeForce 8 -->');
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  const texts = globSync('{manifests,examples}/**/NsightEclipse.xml', { cwd: corpus }).map((file) => [
    file,
    readXmlText(path.join(corpus, file)),
  ]);

  it('converts every flat manifest to the same project', async () => {
    const flatOnes = texts.filter(([, text]) => text.includes('<primary-file>'));
    expect(flatOnes.length).toBeGreaterThan(20);
    for (const [, text] of flatOnes) await convert(text);
  });

  it('has one structural fault, a stray letter, and fix-all settles on every file', async () => {
    const found = [];
    for (const [file, text] of texts) {
      const subject = manifest(text, { toolchain: null });
      const structural = (await subject.summary()).filter((finding) =>
        /element|stray|well-formed|attribute|invalid|root/.test(finding.split(':')[0]),
      );
      found.push(...structural.map((finding) => `${path.basename(path.dirname(file))} ${finding}`));
      await subject.fixedAll();
    }
    expect(found).toEqual(['nvgraph_SSSP warning stray-text: s']);
  });
});
