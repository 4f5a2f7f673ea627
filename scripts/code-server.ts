/** Runs code-server, which is VS Code served to a browser, on loopback and behind a password made for the run. */
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, UserError } from '../server/errors';
import { run } from './run';
import { requireProgram } from './tools';

export interface CodeServer {
  url: string;
  password: string;
  /** Ends the server and everything that was started from it. */
  stop: () => void;
}

/** conda-forge's launcher takes whichever Node is on PATH and splits arguments at spaces, so it is passed over. */
function launcher(): [string, ...string[]] {
  const program = requireProgram('code-server');
  const node = path.join(program, '../node');
  const entry = path.join(program, '../../share/code-server/out/node/entry.js');
  return fs.existsSync(node) && fs.existsSync(entry) ? [node, entry] : [program];
}

/** Terminals and builds leave the process group, so the tree is followed by parent instead. */
function killTree(root: number): void {
  const rows = execFileSync(requireProgram('ps'), ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number) as [number, number]);
  const tree = [root];
  for (const pid of tree) tree.push(...processes.filter(([, parent]) => parent === pid).map(([child]) => child));
  for (const pid of tree) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch (error) {
      if (codeOf(error) !== 'ESRCH') throw error;
    }
  }
}

/** `profile` is a folder for the settings, state and extensions of this server. `vsix` is installed into it first. */
export async function startCodeServer(options: {
  profile: string;
  vsix: string;
  args?: string[];
  env: NodeJS.ProcessEnv;
}): Promise<CodeServer> {
  const { profile, vsix, args = [] } = options;
  const [program, ...common] = launcher();
  const config = path.join(profile, 'config.yaml');
  fs.mkdirSync(profile, { recursive: true });
  fs.writeFileSync(config, 'auth: password\n');
  common.push('--config', config, '--user-data-dir', profile, '--extensions-dir', path.join(profile, 'extensions'));

  const password = randomBytes(12).toString('hex');
  const env: NodeJS.ProcessEnv = { ...options.env, PASSWORD: password, EXTENSIONS_GALLERY: '{}' };
  // Inherited from another editor's terminal, these would move the server, change its password or reuse that editor.
  for (const name of ['PORT', 'CODE_SERVER_HOST', 'HASHED_PASSWORD', 'VSCODE_IPC_HOOK_CLI']) delete env[name];
  run(program, [...common, '--install-extension', vsix, '--force'], { env, stdio: ['ignore', 'ignore', 'inherit'] });

  const offline = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
  const server = spawn(program, [...common, '--bind-addr', '127.0.0.1:0', ...offline, ...args], { env });
  const stop = (): void => {
    process.off('exit', stop);
    if (server.pid && server.exitCode === null && !server.signalCode) killTree(server.pid);
  };
  process.on('exit', stop);

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    const read = (chunk: Buffer): void => {
      log += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new UserError(`code-server ended at start:\n${log}`)));
  });
  return { url, password, stop };
}
