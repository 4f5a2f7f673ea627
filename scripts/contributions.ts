/** Writes what the features declare in their contributions.ts into package.json. With --check, only compares. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'tinyglobby';
import { qualify, type Contributions } from '../extension/platform/declarations';

function merge(left: unknown, right: unknown): unknown {
  if (Array.isArray(left) && Array.isArray(right)) return [...new Set<unknown>(left.concat(right))];
  if (!(left instanceof Object && right instanceof Object)) return right ?? left;
  const merged: Record<string, unknown> = { ...left };
  for (const [key, value] of Object.entries(right)) merged[key] = merge(merged[key], value);
  return merged;
}

function manifestOf({ commands = {}, settings = {}, activationEvents = [], contributes }: Contributions): unknown {
  const named = Object.entries(commands).map(([name, command]) => ({ command: qualify(name), ...command }));
  const declared = {
    commands: named.map(({ command, title, icon, enablement }) => ({
      command,
      title,
      category: 'CUDA',
      icon,
      enablement,
    })),
    menus: {
      commandPalette: named.filter((c) => c.palette).map(({ command, palette }) => ({ command, when: palette })),
    },
    configuration: {
      title: 'CUDA Workbench',
      properties: Object.fromEntries(
        Object.entries(settings).map(([name, setting]) => [qualify(name), { ...setting, restricted: undefined }]),
      ),
    },
  };
  const restrictedConfigurations = Object.keys(settings)
    .filter((name) => settings[name]?.restricted)
    .map(qualify);
  return {
    activationEvents,
    capabilities: { untrustedWorkspaces: { restrictedConfigurations } },
    contributes: merge(declared, contributes),
  };
}

async function main(): Promise<void> {
  let generated: unknown = {
    capabilities: {
      untrustedWorkspaces: {
        supported: 'limited',
        description: 'Editing and images work. Nothing is built, run or debugged until you trust the workspace.',
      },
      virtualWorkspaces: { supported: 'limited', description: 'Images open. Everything else needs files on disk.' },
    },
  };
  for (const file of globSync('extension/*/contributions.ts').sort()) {
    const feature = (await import(pathToFileURL(path.resolve(file)).href)) as Contributions;
    generated = merge(generated, manifestOf(feature));
  }
  const before = readFileSync('package.json', 'utf8');
  const after = `${JSON.stringify(Object.assign(JSON.parse(before) as object, generated), null, 2)}\n`;
  if (before === after) return;
  if (process.argv.includes('--check')) throw new Error('package.json is out of date. Run `npm run contributions`.');
  writeFileSync('package.json', after);
}

void main();
