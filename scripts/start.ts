/** Packages the extension, runs an example, and opens the examples in an editor. With --browser, in code-server. */
import path from 'node:path';
import { parseArgs } from 'node:util';
import { startCodeServer } from './code-server';
import { repository, run, runMain } from './run';
import { cacheFolder, findProgram, searchPath, setUpTools } from './tools';
import { packageExtension } from './vsix';

const examples = path.join(repository, 'examples');

function findDesktopEditor(): string | undefined {
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  return hasDisplay ? findProgram('code|code-insiders|codium') : undefined;
}

/** A profile of its own leaves the user's settings and extensions as they are. */
function openOnDesktop(code: string, vsix: string): void {
  const profile = path.join(cacheFolder, 'profiles', 'desktop');
  const common = ['--user-data-dir', profile, '--extensions-dir', path.join(profile, 'extensions')];
  run(code, [...common, '--install-extension', vsix, '--force']);
  run(code, [...common, '--new-window', examples]);
}

async function openInBrowser(vsix: string): Promise<void> {
  setUpTools(['code-server', 'ps']);
  // Exiting, unlike dying from the signal, stops the server and its terminals.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  const profile = path.join(cacheFolder, 'profiles', 'browser');
  const { url, password } = await startCodeServer({ profile, vsix, args: [examples], env: process.env });
  console.log(`
Open      ${url}/?folder=${encodeURIComponent(examples).replaceAll('%2F', '/')}
Password  ${password}

Trust the folder, press F1 and choose "CUDA: Run Sample". Ctrl+C here stops the editor.`);
}

runMain(async () => {
  const { values } = parseArgs({ options: { browser: { type: 'boolean' } } });
  setUpTools(['host-compiler', 'nvcc']);
  process.env.PATH = searchPath;
  const vsix = packageExtension();
  run(process.execPath, ['dist/cli.js', 'run', 'examples/image-filter']);
  const desktop = values.browser ? undefined : findDesktopEditor();
  if (desktop) openOnDesktop(desktop, vsix);
  else await openInBrowser(vsix);
});
