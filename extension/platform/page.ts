import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads `extension/<feature>/webview/main.{ts,css}` into an empty page. Data follows as messages, never as HTML. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, feature: string): void {
  const root = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(root, `${feature}.${extension}`)).toString();
  const nonce = randomBytes(16).toString('base64');
  webview.options = { enableScripts: true, localResourceRoots: [root] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${asset('css')}">
</head>
<body><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
}
