import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { repository } from '../../scripts/run';
import { cliCommand, command, compare, record, time } from './measure';

/** A CUDA rule in which every group of three properties has one fault. */
function ruleOf(groups) {
  const group = (_, n) => `
    <BoolProperty Name="Flag${n}" Category="Device" DisplayName="Flag ${n}" Switch="-lineinfo -DFLAG${n}" />
    <StringListProperty Name="List${n}" Description="Macros (-D)" Separator=";" Switch="-D[value]" />
    <EnumProperty Name="Arch${n}" Category="Device">${[80, 86, 90].map((sm) => `\n      <EnumValue Name="${sm}" DisplayName="sm_${sm}" Switch="-gencode=arch=compute_${sm},code=sm_${sm}" />`).join('')}
    </EnumProperty>`;
  return `<ProjectSchemaDefinitions xmlns="http://schemas.microsoft.com/build/2009/properties">
  <Rule Name="Kernel" ToolName="nvcc">
    <Rule.Categories><Category Name="Device" /></Rule.Categories>${Array.from({ length: groups }, group).join('')}
  </Rule>
</ProjectSchemaDefinitions>`;
}

function propsOf(groups) {
  const each = (make) => Array.from({ length: groups }, (_, n) => make(n)).join('');
  const template = `<CommandLineTemplate>nvcc${each((n) => ` [Flag${n}] [List${n}] [Arch${n}]`)}</CommandLineTemplate>`;
  return `<Project><ItemDefinitionGroup><Kernel>${each((n) => `<Arch${n}>90</Arch${n}>\n`)}${template}</Kernel></ItemDefinitionGroup></Project>`;
}

export default async function () {
  const { startServer } = await import('../support/lsp');
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-'));
  const file = path.join(root, 'nvcuda.xml');
  const server = await startServer();
  for (const groups of [30, 300, 3000]) {
    const text = ruleOf(groups);
    fs.writeFileSync(file, text);
    fs.writeFileSync(path.join(root, 'nvcuda.props'), propsOf(groups));
    const size = `${groups * 3} properties, ${Math.round(text.length / 1024)} KB`;
    // What a user without this tool can do: the schema for the structure, and a dry run of nvcc for each switch.
    const switches = [...text.matchAll(/Switch="([^"]*)"/g)].map(([, words]) => words.split(' '));
    const byHand = () => {
      command('xmllint', ['--noout', '--schema', path.join(repository, 'schemas/rule-2009.xsd'), file])();
      for (const words of switches) command('nvcc', ['--dryrun', '-c', 'k.cu', ...words])();
    };
    const contenders = { check: cliCommand(['check', file]), 'rule render': cliCommand(['rule', 'render', file]) };
    await compare(
      `Command line, ${size}`,
      groups > 30 ? contenders : { ...contenders, 'xmllint and nvcc --dryrun': byHand },
      { runs: 5 },
    );

    const document = server.open(file, text);
    await document.diagnostics();
    const offset = text.lastIndexOf('-DFLAG') + 3;
    const samples = { 'keystroke to diagnostics': [], completion: [], hover: [] };
    for (let run = 0; run < 6000 / groups + 3; run++) {
      const type = () => (document.replace(offset, offset + 1, run % 2 ? 'F' : 'G'), document.diagnostics());
      samples['keystroke to diagnostics'].push(await time(type));
      samples.completion.push(await time(() => document.request('completion', offset)));
      samples.hover.push(await time(() => document.request('hover', offset)));
    }
    record(`Language server, ${size}`, samples);
    await document.close();
  }
  await server.stop();
  fs.rmSync(root, { recursive: true });
}
