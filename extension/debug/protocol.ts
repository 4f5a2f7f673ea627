export interface Cell {
  text: string;
  failed?: boolean;
}

export interface Row {
  heading: string;
  cells: Cell[];
  /** The lane in focus, or one that is divergent. */
  mark?: 'current' | 'muted';
}

export interface Window {
  /** Indices of the first row and column that are shown. */
  start: [row: number, column: number];
  size: [rows: number, columns: number];
  total: [rows: number, columns: number];
}

export interface Table {
  caption: string;
  /** Cells are marked as changed only against a table with the same key. */
  key: string;
  corner: string;
  columns: string[];
  rows: Row[];
  /** For a table that is too large to show at once. */
  window?: Window;
  rowsCanBeChosen?: boolean;
}

export type ToPage = { kind: 'table'; table: Table; notice?: string } | { kind: 'notice'; notice: string };
export type FromPage = { kind: 'ready' } | { kind: 'move'; start: Window['start'] } | { kind: 'choose'; row: number };
