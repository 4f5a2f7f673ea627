import { ruleVocabulary } from '../../schemas/rule';
import type { Language } from '../language/language';
import { localName } from '../xml/tree';
import { checkRuleFile } from './check';
import { complete } from './completion';
import { hover } from './hover';
import { isLegacy } from './legacy';
import { definition, prepareRename, references, rename } from './navigation';
import { isRuleFileName, isRuleRoot } from './recognise';

export const ruleLanguage: Language = {
  id: 'cuda-rule',
  helpPage: 'rule-files.md',
  matchesName: isRuleFileName,
  matchesRoot: isRuleRoot,
  vocabularyOf: (document) => (isLegacy(document) ? undefined : ruleVocabulary),
  nameOf: ({ name }) => (localName(name) === 'String' ? 'sys:String' : localName(name)),
  check: checkRuleFile,
  complete,
  hover,
  definition,
  references,
  prepareRename,
  rename,
};
