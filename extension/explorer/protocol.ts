/** What the details page and the extension say to each other. */

export interface Requirements {
  verdict: string;
  canBuild?: boolean;
  rows: { topic: string; needs: string; found: string; met?: boolean }[];
}

export interface Details {
  name: string;
  title?: string;
  place: string;
  description?: string;
  actions: Action[];
  /** Headings, each with words to search for. */
  tags: [string, string[]][];
  requirements: Requirements;
  whitepaper?: string;
  readme?: { text: string; isMarkdown: boolean };
}

/** Commands, with their buttons' labels. */
export const actions = {
  openSample: 'Open Code',
  buildSample: 'Build',
  runSample: 'Run',
  debugSample: 'Debug',
  testSample: 'Test',
  projectSettings: 'Settings',
  importSample: 'Import a Copy',
};
export type Action = keyof typeof actions;

export type FromPage =
  | { type: 'ready' }
  | { type: 'act'; action: Action }
  | { type: 'find'; query: string }
  | { type: 'whitepaper' }
  | { type: 'link'; href: string };
