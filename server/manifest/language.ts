import type { Language } from '../language/language';
import { checkStructure } from '../language/structure';
import { vocabularyOf } from './dialect';

export const manifestLanguage: Language = {
  id: 'cuda-manifest',
  helpPage: 'diagnostics.md',
  matchesName: (name) => name.toLowerCase() === 'nsighteclipse.xml',
  matchesRoot: () => false,
  vocabularyOf,
  check: ({ document }) => checkStructure(document, vocabularyOf(document)),
};
