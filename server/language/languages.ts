import { manifestLanguage } from '../manifest/language';
import type { Language } from './language';

export const languages: Language[] = [manifestLanguage];
