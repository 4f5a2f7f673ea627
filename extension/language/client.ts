import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { trustGranted, type InitializationOptions } from '../../server/language/protocol';
import { qualify, section } from '../platform/declarations';
import { log } from '../platform/log';

export const languageIds = ['cuda-manifest', 'cuda-rule'];

let extension: vscode.ExtensionContext | undefined;
let started: Promise<LanguageClient> | undefined;

export function prepareClient(context: vscode.ExtensionContext): void {
  extension = context;
}

/** Starts the language server on first use. */
export function languageClient(): Promise<LanguageClient> {
  if (!extension) throw new Error('The language feature is not active yet.');
  return (started ??= start(extension).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}

async function start(context: vscode.ExtensionContext): Promise<LanguageClient> {
  const { LanguageClient, TransportKind } = await import('vscode-languageclient/node');
  const client = new LanguageClient(
    section,
    'CUDA Workbench',
    { module: context.asAbsolutePath('dist/lsp.js'), transport: TransportKind.ipc },
    {
      // Not every scheme: the old side of a diff would report its problems too.
      documentSelector: languageIds.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ language, scheme }))),
      outputChannel: log(),
      initializationOptions: (): InitializationOptions => ({ trusted: vscode.workspace.isTrusted, isExtension: true }),
      middleware: { handleDiagnostics: (uri, diagnostics, next) => next(uri, diagnostics.map(withHelpCommand)) },
    },
  );
  context.subscriptions.push(
    client,
    vscode.workspace.onDidGrantWorkspaceTrust(() => client.sendNotification(trustGranted)),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(section))
        await client.sendNotification('workspace/didChangeConfiguration', { settings: null });
    }),
  );
  await client.start();
  return client;
}

/** A link to a Markdown file would open its source, and at the top. */
function withHelpCommand(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  const { code } = diagnostic;
  if (typeof code !== 'object') return diagnostic;
  const query = JSON.stringify([code.target.path.split('/').at(-1), code.target.fragment]);
  diagnostic.code = {
    value: code.value,
    target: vscode.Uri.from({ scheme: 'command', path: qualify('explainDiagnostic'), query }),
  };
  return diagnostic;
}
