/** The language server over stdio, and `check`. With --folder, on every manifest below it; otherwise on 174 copies of the examples. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { repository } from '../../scripts/run';
import { readXmlText } from '../../server/xml/read';
import { startServer } from '../support/lsp';
import { tool } from '../support/tools';
import { cliCommand, command, compare, record, time } from './measure';

const name = 'NsightEclipse.xml';

export default async function ({ folder }) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cuda-workbench-'));
  try {
    const root = folder ?? copyExamples(scratch);
    const files = globSync(`**/${name}`, { cwd: root, absolute: true }).sort();
    await firstDiagnostics(files, scratch);
    await typing(files);
    await scaling(scratch);
    const schema = path.join(repository, 'schemas/NsightEclipse.xsd');
    await compare(`Checking ${files.length} manifests`, {
      'cuda-workbench check, with sources and toolkit': cliCommand(['check', root], { exitCodes: [0, 1] }),
      'xmllint --schema, structure only': command(tool('xmllint'), ['--noout', '--schema', schema, ...files], {
        exitCodes: [0, 3],
      }),
    });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Milliseconds that the server's main thread has run, which a busy machine distorts less than the clock. */
const cpuTime = ({ child }) => parseInt(fs.readFileSync(`/proc/${child.pid}/schedstat`, 'utf8')) / 1e6;

function copyExamples(scratch) {
  const examples = globSync(`examples/*/${name}`, { cwd: repository, absolute: true }).map(path.dirname);
  const filter = (file) => !file.includes('.cuda-build');
  for (let index = 0; index < 174; index++) {
    fs.cpSync(examples[index % examples.length], path.join(scratch, 'projects', String(index)), {
      recursive: true,
      filter,
    });
  }
  return path.join(scratch, 'projects');
}

async function firstDiagnostics(files, scratch) {
  const samples = { 'with a cache': [], 'first start ever': [], 'with a cache, on the CPU': [] };
  for (let run = -1; run < 15; run++) {
    const file = files[Math.floor((Math.max(run, 0) * files.length) / 15)];
    for (const [row, cache] of [
      ['with a cache', 'cache'],
      ['first start ever', `empty${run}`],
    ]) {
      let server;
      const elapsed = await time(async () => {
        server = await startServer({ env: { XDG_CACHE_HOME: path.join(scratch, cache) } });
        await server.open(file, readXmlText(file)).diagnostics();
      });
      if (run >= 0 && cache === 'cache') samples['with a cache, on the CPU'].push(cpuTime(server));
      if (run >= 0) samples[row].push(elapsed);
      else await new Promise((resolve) => setTimeout(resolve, 2000));
      await server.stop();
    }
  }
  record('From spawn to first diagnostics', samples);
}

/** Opens every manifest, then types an API's name and an architecture into each, a key at a time. */
async function typing(files) {
  const server = await startServer();
  const memory = () => /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${server.child.pid}/status`, 'utf8'))[1] / 1024;
  const documents = files.map((file) => server.open(file, readXmlText(file)));
  await Promise.all(documents.map((document) => document.diagnostics()));
  const opened = memory();
  const samples = {
    'keystroke to diagnostics': [],
    'keystroke, on the CPU': [],
    'completion: API': [],
    'completion: architecture': [],
    'completion: element': [],
  };
  for (const document of documents) {
    for (const [tag, word, row] of [
      ['<toolkit>', 'cudaMemse', 'API'],
      ['<sm-arch>', 'sm90', 'architecture'],
      ['<entry>', '<ty', 'element'],
    ]) {
      const text = document.document.getText();
      if (!text.includes(tag)) continue;
      const start = text.indexOf(tag) + tag.length;
      let end = text.indexOf(row === 'element' ? '' : '<', start);
      for (let length = 1; length <= word.length; length++) {
        const key = () => (document.replace(start, end, word.slice(0, length)), document.diagnostics());
        const before = cpuTime(server);
        samples['keystroke to diagnostics'].push(await time(key));
        samples['keystroke, on the CPU'].push(cpuTime(server) - before);
        end = start + length;
        if (length <= 2) samples[`completion: ${row}`].push(await time(() => document.request('completion', end)));
      }
    }
  }
  record(
    `Typing in ${files.length} open manifests`,
    Object.fromEntries(Object.entries(samples).filter(([, times]) => times.length)),
  );
  console.log(
    `\nResident memory: ${opened.toFixed(0)} MB with all open, ${memory().toFixed(0)} MB after typing in each`,
  );
  await server.stop();
}

/** Every entry of the faulty manifest is different, and wrong. */
async function scaling(scratch) {
  const folder = path.join(scratch, 'large');
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, 'main.cu'), 'int main() {}');
  const kinds = {
    clean: [
      ['keywords', (i) => `<keyword>word ${i}</keyword>`],
      ['qatests', (i) => `<qatest>-n=${i}</qatest>`],
    ],
    faulty: [
      ['files', (i) => `<file>data/${i}.bin</file>`],
      ['cuda_api_list', (i) => `<toolkit>cudaCall${i}</toolkit>`],
      ['libraries', (i) => `<libary>l${i}</libary>`],
    ],
  };
  const server = await startServer();
  for (const [kind, lists] of Object.entries(kinds)) {
    const contenders = [0.625, 1.25, 2.5, 5].map((megabytes) => {
      const parts = lists.map(([list, item]) => {
        let text = '';
        for (let index = 0; text.length < (megabytes * 1e6) / lists.length; index++) text += `    ${item(index)}\n`;
        return `  <${list}>\n${text}  </${list}>\n`;
      });
      const check = async () => {
        const document = server.open(path.join(folder, name), `<entry>\n${parts.join('')}</entry>\n`);
        await document.diagnostics();
        await document.close();
      };
      return [`${megabytes} MB`, check];
    });
    await compare(`Opening a ${kind} manifest, to diagnostics`, Object.fromEntries(contenders), {
      runs: 2,
      warmups: 0,
    });
  }
  await server.stop();
}
