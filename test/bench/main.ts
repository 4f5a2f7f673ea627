/** `npm run bench -- [FEATURE...] [--folder DIR]`. A benchmark is a file here whose default export is a function. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { runMain, runScript } from '../../scripts/run';
import { searchPath } from '../../scripts/tools';
import { UserError } from '../../server/errors';

const fileOf = (feature) => path.join(__dirname, `${feature}.ts`);

function hardware() {
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const system = `${os.type()} ${os.machine()}, Node ${process.versions.node}`;
  return `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${memory}, ${system}`;
}

runMain(async () => {
  const { values, positionals } = parseArgs({ options: { folder: { type: 'string' } }, allowPositionals: true });
  const features = fs
    .readdirSync(__dirname)
    .filter((file) => file.endsWith('.ts'))
    .map((file) => path.basename(file, '.ts'))
    .filter((name) => /^export default /m.test(fs.readFileSync(fileOf(name), 'utf8')));
  const unknown = positionals.find((name) => !features.includes(name));
  if (unknown) throw new UserError(`There is no benchmark "${unknown}". Choose from: ${features.join(', ')}.`);
  // npm starts scripts in the package's folder; INIT_CWD is where the user typed the command.
  const folder = values.folder && path.resolve(process.env.INIT_CWD ?? '', values.folder);
  if (folder && !fs.existsSync(folder)) throw new UserError(`${folder} does not exist.`);

  process.env.PATH = searchPath;
  runScript('build');
  console.log(hardware());
  for (const feature of positionals.length > 0 ? positionals : features) {
    console.log(`\n## ${feature} (load average ${os.loadavg()[0].toFixed(1)})`);
    const benchmark = await import(pathToFileURL(fileOf(feature)).href);
    await benchmark.default({ folder });
  }
});
