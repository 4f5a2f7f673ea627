export type Severity = 'error' | 'warning' | 'info' | 'hint';

/** An absolute path and a 1-based position. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic extends Location {
  endLine?: number;
  endColumn?: number;
  severity: Severity;
  code: string;
  message: string;
  related?: (Location & { message: string })[];
}

/** The form that terminals and editors turn into a link. */
export function formatDiagnostic({ file, line, column, severity, code, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message} [${code}]`;
}
