import fs from 'node:fs';
import path from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { globSync } from 'tinyglobby';
import { thirdPartyNotices } from './notices';
import { runMain } from './run';

const common = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  write: false,
  metafile: true,
  logLevel: 'warning',
} as const;

/** The extension, and each `server/<name>/main.ts`, becomes `dist/<name>.js`. */
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  alias: {
    // Its CommonJS entry is a UMD module, whose requires a bundler cannot follow.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    // Its ES module entry needs import.meta, which a CommonJS bundle lacks.
    tinyglobby: require.resolve('tinyglobby'),
  },
  external: ['vscode', '*.node'],
  entryPoints: globSync(['extension/main.ts', 'server/*/main.ts']).map((file) => ({
    in: file,
    out: path.basename(path.dirname(file)),
  })),
} satisfies BuildOptions;

/** `extension/<feature>/webview/main.{ts,css}` become `dist/webview/<feature>.{js,css}`. */
const webviews = {
  ...common,
  platform: 'browser',
  target: 'es2022',
  entryPoints: globSync('extension/*/webview/main.{ts,css}').map((file) => ({
    in: file,
    out: `webview/${file.split('/')[1]}`,
  })),
} satisfies BuildOptions;

/** Leaves unchanged files alone, so that a build does not disturb tests that are running from dist/. */
function updateDist(outputs: Map<string, string>): void {
  for (const file of globSync('dist/**')) if (!outputs.has(path.resolve(file))) fs.rmSync(file);
  for (const [file, text] of outputs) {
    if (fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

async function main(): Promise<void> {
  const results = await Promise.all([build(node), build(webviews)]);
  const outputs = new Map(results.flatMap((result) => result.outputFiles).map((file) => [file.path, file.text]));
  outputs.set(path.resolve('dist/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(results.map((r) => r.metafile)));
  updateDist(outputs);
}

runMain(main);
