import { rmSync } from 'node:fs';
import path from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { globSync } from 'tinyglobby';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' } as const;

/** The extension, and each `server/<name>/main.ts`, becomes `dist/<name>.js`. */
const node: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  // The CommonJS entry of jsonc-parser is a UMD module, whose requires a bundler cannot follow.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  external: ['vscode', '*.node'],
  entryPoints: globSync(['extension/main.ts', 'server/*/main.ts']).map((file) => ({
    in: file,
    out: path.basename(path.dirname(file)),
  })),
};

/** `extension/<feature>/webview/main.{ts,css}` become `dist/webview/<feature>.{js,css}`. */
const webviews: BuildOptions = {
  ...common,
  platform: 'browser',
  target: 'es2022',
  entryPoints: globSync('extension/*/webview/main.{ts,css}').map((file) => ({
    in: file,
    out: `webview/${file.split('/')[1]}`,
  })),
};

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  await Promise.all([build(node), build(webviews)]);
}

void main();
