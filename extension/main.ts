import type * as vscode from 'vscode';
import { activateImages } from './images';
import { activateLanguage } from './language';
import { activateRules } from './rules';

export function activate(context: vscode.ExtensionContext): void {
  activateLanguage(context);
  activateRules(context);
  activateImages(context);
}
