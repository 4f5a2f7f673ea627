import * as vscode from 'vscode';
import { plainText } from '../platform/commands';
import { qualify } from '../platform/declarations';

/** Tells of something that this machine lacks, and offers the full report. */
export function warnAboutSetup(message: string): void {
  void vscode.window
    .showWarningMessage(plainText(message), 'Check Setup')
    .then((chosen) => chosen && vscode.commands.executeCommand(qualify('checkSetup')));
}
