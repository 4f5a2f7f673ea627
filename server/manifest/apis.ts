import { apiChangeOf, type ApiChange } from '../../schemas/removed-apis';
import { apiIndexOf } from '../toolchain/api';
import type { ApiFunction } from '../toolchain/api/headers';
import { compareVersions } from '../toolchain/version';
import type { Context } from './context';
import { ownCode } from './sources';

export function apiNamed({ toolkit }: Context, name: string): ApiFunction | undefined {
  return apiIndexOf(toolkit).get(name);
}

/** How a function left the toolkit in use; with none, how it left current ones. */
export function removalOf(context: Context, name: string): ApiChange | undefined {
  const api = apiNamed(context, name);
  const change = api && !api.location ? apiChangeOf(name) : undefined;
  const { toolkit } = context;
  return change?.change === 'removed' && (!toolkit || compareVersions(toolkit.version, change.release) >= 0)
    ? change
    : undefined;
}

/** The API functions that the project's own code calls, in the order of their first calls. */
export function calledApis(context: Context): string[] {
  const index = apiIndexOf(context.toolkit);
  return [...ownCode(context).uses]
    .filter(
      ([name, uses]) =>
        index.has(name) && uses.some(({ role }) => role === 'call') && uses.every(({ role }) => role !== 'definition'),
    )
    .map(([name]) => name);
}
