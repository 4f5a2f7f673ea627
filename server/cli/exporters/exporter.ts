import type { BuildValues } from '../build-options';

export interface ExportRequest {
  /** PATH as given, and the folder that it names or lies in. */
  place: string;
  folder: string;
  values: BuildValues & { plain?: boolean };
}

export interface Written {
  file: string;
  changed: boolean;
}

/** What each module in this folder exports as `exporter`. */
export type Exporter = (request: ExportRequest) => Promise<Written[]>;
