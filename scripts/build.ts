import fs from 'node:fs';
import path from 'node:path';
import { build, transform, type BuildOptions } from 'esbuild';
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

const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  alias: {
    // Its CommonJS entry is a UMD module, whose requires a bundler cannot follow.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    // Its ES module entry needs import.meta, which a CommonJS bundle lacks.
    tinyglobby: require.resolve('tinyglobby'),
    // encoding-sniffer needs only the names of encodings, not their tables.
    '@exodus/bytes/encoding.js': '@exodus/bytes/encoding-lite.js',
  },
  // Code behind import() goes into chunks, so that starting parses only what it uses.
  format: 'esm',
  splitting: true,
  external: ['vscode', '*.node'],
} satisfies BuildOptions;

/** `<folder>/main.ts` becomes `dist/<folder>.js`, with chunks of its own beside it. */
function entry(file: string): typeof node {
  const name = path.basename(path.dirname(file));
  return Object.assign({ entryPoints: { [name]: file }, chunkNames: `${name}-[hash]` }, node);
}

/** esbuild splits only ES modules, and VS Code loads only CommonJS, which Node also starts sooner. */
async function asCommonJs(text: string): Promise<string> {
  const supported = { 'dynamic-import': false };
  return (await transform(text, { format: 'cjs', platform: 'node', target: 'node20', minify: true, supported })).code;
}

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
  const programs = await Promise.all(
    globSync(['extension/main.ts', 'server/*/main.ts']).map((file) => build(entry(file))),
  );
  const pages = await build(webviews);
  const results = [...programs, pages];
  const outputs = new Map(pages.outputFiles.map((file) => [file.path, file.text]));
  for (const file of programs.flatMap((result) => result.outputFiles))
    outputs.set(file.path, await asCommonJs(file.text));
  outputs.set(path.resolve('dist/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(results.map((r) => r.metafile)));
  updateDist(outputs);
}

runMain(main);
