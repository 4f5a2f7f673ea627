import { manifestLanguage } from '../manifest/language';
import { ruleLanguage } from '../rules/language';
import type { Language } from './language';

export const languages: Language[] = [manifestLanguage, ruleLanguage];
