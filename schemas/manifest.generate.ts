import { toDtd, toXsd } from '../server/language/schema-files';
import { flatManifest } from './manifest';

export const files = { 'NsightEclipse.xsd': toXsd(flatManifest), 'SamplesInfo.dtd': toDtd(flatManifest) };
