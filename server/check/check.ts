import type { Diagnostic } from '../diagnostic';
import { codeOf, messageOf, UserError } from '../errors';
import { createDisk, type Disk } from '../language/disk';
import { findingsOf, isFixable, toDiagnostics, unreadableCode } from '../language/findings';
import { fixAll } from '../language/fix-all';
import type { FileEdits, Language } from '../language/language';
import { languageByName, languageByRoot } from '../language/recognise';
import type { Toolchain } from '../toolchain/toolchain';
import { applyEdits } from '../xml/edits';
import { parseXml } from '../xml/parse';
import { readXmlText } from '../xml/read';

export interface CheckOptions {
  toolchain?: Toolchain;
  disk: Disk;
  /** Applies every fix that is not a guess, and reports what remains. */
  fix?: boolean;
}

export interface CheckResult {
  file: string;
  language?: Language;
  diagnostics: Diagnostic[];
  /** The titles of the fixes that were applied. */
  fixed: string[];
  /** How many of the diagnostics `fix` would cure. */
  fixable: number;
}

export async function checkFile(file: string, { toolchain, disk, fix }: CheckOptions): Promise<CheckResult> {
  const result: CheckResult = { file, diagnostics: [], fixed: [], fixable: 0 };
  try {
    const source = { file, document: parseXml(readXmlText(file)), toolchain, disk };
    const language = languageByName(file) ?? languageByRoot(source.document.text);
    if (!language) throw new UserError(whyUnknown(source.document.problems[0]?.message));
    result.language = language;
    const fixed = fix ? await fixAll(language, source) : undefined;
    if (fixed?.titles.length) {
      await write(file, [{ text: source.document.text, edits: fixed.edits }, ...fixed.elsewhere]);
      result.fixed = fixed.titles;
      Object.assign(source, { document: parseXml(readXmlText(file)), disk: createDisk() });
    }
    const findings = await findingsOf(language, source);
    result.diagnostics = toDiagnostics(file, source.document.text, findings);
    result.fixable = findings.filter(isFixable).length;
  } catch (error) {
    if (!(error instanceof UserError || codeOf(error))) throw error;
    result.diagnostics = [
      { file, line: 1, column: 1, severity: 'error', code: unreadableCode, message: messageOf(error) },
    ];
  }
  return result;
}

/** Changes all the files or none: a rule's new values are no good without the new defaults in its .props file. */
async function write(own: string, changes: FileEdits[]): Promise<void> {
  const { rewriteFile } = await import('../rewrite');
  const originals = new Map<string, string>();
  try {
    for (const { file = own, text, edits } of changes) {
      await rewriteFile(file, (current) => {
        if (current !== text) throw new UserError(`${file} changed while it was being checked, so it was not fixed.`);
        return applyEdits(text, edits);
      });
      originals.set(file, text);
    }
  } catch (error) {
    for (const [file, text] of originals) await rewriteFile(file, () => text);
    throw error;
  }
}

function whyUnknown(problem: string | undefined): string {
  return `This is neither a manifest nor a rule file.${problem ? ` It is not well-formed XML: ${problem}` : ''}`;
}
