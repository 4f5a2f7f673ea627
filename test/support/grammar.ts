import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { repository } from './files';

const wasm = fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm'));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => undefined,
});

/** The scopes, outermost first, that syntaxes/<name>.tmLanguage.json gives the first occurrence of `word`. */
export async function scopesOf(name, text, word) {
  const grammar = await registry.addGrammar(
    JSON.parse(fs.readFileSync(path.join(repository, 'syntaxes', `${name}.tmLanguage.json`), 'utf8')),
  );
  let state = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const column = line.indexOf(word);
    if (column >= 0) return tokens.find(({ endIndex }) => endIndex > column).scopes;
    state = ruleStack;
  }
  throw new Error(`"${word}" is not in the text.`);
}
