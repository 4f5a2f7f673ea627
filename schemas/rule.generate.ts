import { toXsd } from '../server/language/schema-files';
import { ruleVocabulary } from './rule';
import { ruleNamespaces } from './rule-types';

/** An XSD has one namespace, and rule files come in two. */
export const files = {
  'rule-2009.xsd': toXsd(ruleVocabulary, ruleNamespaces[0]),
  'rule.xsd': toXsd(ruleVocabulary, ruleNamespaces[1]),
};
