import type { Diagnostic } from '../diagnostic';
import { codeOf, messageOf, UserError } from '../errors';
import type { Disk } from '../language/disk';
import { findingsOf, toDiagnostics, unreadableCode } from '../language/findings';
import { fixAll } from '../language/fix-all';
import type { Language } from '../language/language';
import { languageByName, languageByRoot } from '../language/recognise';
import { decodeText } from '../text';
import type { Toolchain } from '../toolchain/toolchain';
import { applyEdits } from '../xml/edits';
import { parseXml } from '../xml/parse';
import { readXmlBytes } from '../xml/read';
import { rewriteText } from './rewrite';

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
    const bytes = readXmlBytes(file);
    const source = { file, document: parseXml(decodeText(bytes)), toolchain, disk };
    const language = languageByName(file) ?? languageByRoot(source.document.text);
    if (!language) throw new UserError(whyUnknown(source.document.problems[0]?.message));
    result.language = language;
    const { edits, titles } = fix ? await fixAll(language, source) : { edits: [], titles: [] };
    if (edits.length > 0) {
      const text = applyEdits(source.document.text, edits);
      await rewriteText(file, bytes, text);
      source.document = parseXml(text);
      result.fixed = titles;
    }
    const findings = await findingsOf(language, source);
    result.diagnostics = toDiagnostics(file, source.document.text, findings);
    result.fixable = findings.filter(({ fixes }) => fixes?.some(({ isGuess }) => !isGuess)).length;
  } catch (error) {
    if (!(error instanceof UserError || codeOf(error))) throw error;
    result.diagnostics = [
      { file, line: 1, column: 1, severity: 'error', code: unreadableCode, message: messageOf(error) },
    ];
  }
  return result;
}

function whyUnknown(problem: string | undefined): string {
  return `This is neither a manifest nor a rule file.${problem ? ` It is not well-formed XML: ${problem}` : ''}`;
}
