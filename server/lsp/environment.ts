import type { ClientCapabilities, Connection } from 'vscode-languageserver/node';
import { messageOf } from '../errors';
import { cachedToolchain } from '../toolchain/cache';
import type { Toolchain } from '../toolchain/toolchain';

export interface Defaults {
  trusted: boolean;
  toolkit?: string;
}

/** The workspace's trust and its choice of toolkit. */
export interface Environment {
  isTrusted: () => boolean;
  grantTrust(): void;
  /** Forgets what was discovered, after a change of settings. */
  reset(): void;
  toolchainFor(uri: string): Promise<Toolchain | undefined>;
}

export function createEnvironment(connection: Connection, client: ClientCapabilities, defaults: Defaults): Environment {
  let { trusted } = defaults;
  const toolchains = new Map<string, Promise<Toolchain | undefined>>();

  const discover = (toolkit: string): Promise<Toolchain | undefined> =>
    cachedToolchain({ toolkit: toolkit || undefined }).catch((error: unknown) => {
      connection.console.warn(`No toolkit is used for checks: ${messageOf(error)}`);
      return undefined;
    });
  const chosenToolkit = async (scopeUri: string): Promise<string> => {
    const setting: unknown =
      client.workspace?.configuration &&
      (await connection.workspace
        .getConfiguration({ scopeUri, section: 'cudaWorkbench.toolkit' })
        .catch(() => undefined));
    return typeof setting === 'string' && setting ? setting : (defaults.toolkit ?? '');
  };
  return {
    isTrusted: () => trusted,
    grantTrust: () => (trusted = true),
    reset: () => toolchains.clear(),
    async toolchainFor(uri) {
      if (!trusted) return undefined;
      const toolkit = await chosenToolkit(uri);
      if (!toolchains.has(toolkit)) toolchains.set(toolkit, discover(toolkit));
      return toolchains.get(toolkit);
    },
  };
}
