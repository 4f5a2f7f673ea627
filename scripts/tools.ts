/** The programs that the tests and `npm start` need: where each is found, and how it is installed if it is not. */
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { messageOf, UserError } from '../server/errors';
import { run } from './run';

interface Tool {
  /** All must be present. "a|b" gives other names for the program a. */
  programs: string[];
  debian?: string[];
  conda?: string[];
}

const tools = {
  'host-compiler': { programs: ['g++'], debian: ['g++'], conda: ['gxx=13'] },
  nvcc: { programs: ['nvcc'], conda: ['cuda-version=13.0', 'cuda-nvcc', 'cuda-cudart-dev'] },
  'cuda-tools': {
    programs: ['cuda-gdb', 'cuobjdump', 'nvdisasm'],
    conda: ['cuda-gdb=13.1', 'cuda-cuobjdump=13.1', 'cuda-nvdisasm=13.1'],
  },
  'code-server': { programs: ['code-server'], conda: ['code-server=4.114'] },
  chromium: { programs: ['chromium|google-chrome|chromium-browser'], debian: ['chromium'] },
  netpbm: { programs: ['pamfile'], debian: ['netpbm'], conda: ['netpbm'] },
  xmllint: { programs: ['xmllint'], debian: ['libxml2-utils'], conda: ['libxml2'] },
  cmake: { programs: ['cmake'], debian: ['cmake'], conda: ['cmake'] },
  make: { programs: ['make'], debian: ['make'], conda: ['make'] },
  ninja: { programs: ['ninja'], debian: ['ninja-build'], conda: ['ninja'] },
  clangd: { programs: ['clangd'], debian: ['clangd'], conda: ['clang-tools'] },
  ccache: { programs: ['ccache'], debian: ['ccache'], conda: ['ccache'] },
  ps: { programs: ['ps'], debian: ['procps'], conda: ['procps-ng'] },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof tools;
export const toolNames = Object.keys(tools) as ToolName[];

export const cacheFolder = path.join(os.homedir(), '.cache', 'cuda-workbench');
const prefixOf = (name: ToolName): string => path.join(cacheFolder, 'tools', name);

/** PATH, then the toolkit's usual folders, then what was installed from conda-forge: the machine's own programs win. */
export const searchPath = [
  process.env.PATH,
  ...[process.env.CUDA_PATH, process.env.CUDA_HOME, '/usr/local/cuda', ...toolNames.map(prefixOf)].map(
    (prefix) => prefix && path.join(prefix, 'bin'),
  ),
]
  .filter(Boolean)
  .join(path.delimiter);

export function findProgram(program: string): string | undefined {
  const listed = Object.values(tools).flatMap(({ programs }) => programs);
  const names = listed.find((entry) => entry.startsWith(`${program}|`)) ?? program;
  return names
    .split('|')
    .map((name) => which.sync(name, { path: searchPath, nothrow: true }))
    .find((found) => found !== null);
}

export function requireProgram(program: string): string {
  const found = findProgram(program);
  if (!found) throw new UserError(`${program} was not found. \`npm test\` installs the tools that the tests need.`);
  return found;
}

let packageListsAreFresh = false;

function installFromDebian(packages: string[]): void {
  if (!packageListsAreFresh) run('apt-get', ['update', '-qq']);
  packageListsAreFresh = true;
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...packages], {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** The ways in which this machine can install a tool, best first. */
function installers(name: ToolName): (() => void)[] {
  const { debian, conda }: Tool = tools[name];
  const manager = findProgram('micromamba|mamba|conda');
  const create = ['create', '--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
  return [
    ...(debian && process.getuid?.() === 0 && findProgram('apt-get') ? [() => installFromDebian(debian)] : []),
    ...(conda && manager ? [() => run(manager, [...create, '--prefix', prefixOf(name), ...conda])] : []),
  ];
}

const missingPrograms = (name: ToolName): string[] => tools[name].programs.filter((program) => !findProgram(program));

function install(name: ToolName): void {
  for (const installer of installers(name)) {
    if (missingPrograms(name).length === 0) return;
    console.log(`Installing ${name}`);
    try {
      installer();
    } catch (error) {
      console.error(messageOf(error));
    }
  }
}

function advice(name: ToolName): string {
  const { debian, conda }: Tool = tools[name];
  const ways = [
    'put it on PATH',
    debian && `run \`sudo apt-get install ${debian.join(' ')}\``,
    conda && `install micromamba, mamba or conda, with access to conda-forge (for ${conda.join(' ')})`,
  ];
  const programs = missingPrograms(name).map((program) => program.split('|')[0]);
  return `  ${programs.join(', ')}: ${ways.filter(Boolean).join(', or ')}`;
}

/** Installs whichever of the tools are missing. Names all that could not be installed, at once. */
export function setUpTools(names: ToolName[]): void {
  names.forEach(install);
  const missing = names.filter((name) => missingPrograms(name).length > 0);
  if (missing.length === 0) return;
  throw new UserError(['These programs are missing and could not be installed:', ...missing.map(advice)].join('\n'));
}
