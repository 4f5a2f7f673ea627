import * as vscode from 'vscode';
import { section, type Settings } from './declarations';

/** Reads a declared setting for a folder or file. Its type is that of its default. */
export function readSetting<Declared extends Settings, Name extends keyof Declared & string>(
  declared: Declared,
  name: Name,
  scope?: vscode.Uri,
): Declared[Name]['default'] {
  return vscode.workspace.getConfiguration(section, scope).get(name, declared[name]?.default);
}
