import { compatibilityNamespace, ruleNamespaces, xamlNamespace } from '../../../schemas/rule-types';
import { localName, type XmlAttribute, type XmlElement } from '../../xml/tree';

/** What an element inherits from those around it. */
export interface Scope {
  /** By prefix; the default namespace has the empty one. */
  namespaces: ReadonlyMap<string, string>;
  ignorable: ReadonlySet<string>;
  preservesSpace: boolean;
}

/** `other` is a .NET namespace whose types cannot be known here; `foreign` is one that XAML cannot resolve. */
export type Family = 'rule' | 'xaml' | 'system' | 'xml' | 'ignored' | 'other' | 'foreign' | 'undeclared';

export const outermostScope: Scope = { namespaces: new Map([['', '']]), ignorable: new Set(), preservesSpace: false };

export function isDeclaration({ name }: XmlAttribute): boolean {
  return name === 'xmlns' || name.startsWith('xmlns:');
}

export function prefixOf(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf(':')));
}

export function enterScope(outer: Scope, { attributes }: XmlElement): Scope {
  if (!attributes.some(({ name }) => name === 'xmlns' || name.includes(':'))) return outer;
  const namespaces = new Map(outer.namespaces);
  for (const { name, value } of attributes.filter(isDeclaration)) namespaces.set(name.slice('xmlns:'.length), value);
  const ignorable = new Set(outer.ignorable);
  let { preservesSpace } = outer;
  for (const { name, value } of attributes) {
    if (name === 'xml:space') preservesSpace = value === 'preserve';
    if (localName(name) !== 'Ignorable' || namespaces.get(prefixOf(name)) !== compatibilityNamespace) continue;
    for (const prefix of value.match(/\S+/g) ?? []) ignorable.add(namespaces.get(prefix) ?? prefix);
  }
  return { namespaces, ignorable, preservesSpace };
}

export function familyOf(name: string, scope: Scope): Family {
  const prefix = prefixOf(name);
  if (prefix === 'xml') return 'xml';
  const namespace = scope.namespaces.get(prefix);
  if (namespace === undefined) return 'undeclared';
  // An assembly's name may go on with its version and key.
  if (ruleNamespaces.some((known) => namespace === known || namespace.startsWith(`${known},`))) return 'rule';
  if (namespace === xamlNamespace) return 'xaml';
  if (namespace.startsWith('clr-namespace:System;')) return 'system';
  if (namespace === compatibilityNamespace || scope.ignorable.has(namespace)) return 'ignored';
  return namespace.startsWith('clr-namespace:') ? 'other' : 'foreign';
}
