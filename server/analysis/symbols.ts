import { demangleSymbols } from '../build/demangle';
import type { Toolkit } from '../toolchain/toolchain';
import { splitAtLastGroup, splitList } from './source/lists';

export const anonymous = '(anonymous namespace)';

/** The parts of a signature such as `ns::fill<float, 64>(float*)`. */
export interface FunctionName {
  /** Without parameters: `ns::fill<float, 64>`. */
  name: string;
  /** `fill` */
  identifier: string;
  scope: string[];
  templateArguments?: string[];
  /** Absent for `extern "C"`. */
  parameters?: string[];
}

export function parseSignature(signature: string): FunctionName {
  const [name, parameters] = splitAtLastGroup(signature, '()') ?? [signature];
  const [qualified, templateArguments] = splitAtLastGroup(name, '<>') ?? [name];
  const scope = qualified.split('::');
  return {
    name,
    identifier: scope.pop()?.split(' ').pop() ?? '',
    scope,
    templateArguments: templateArguments === undefined ? undefined : splitList(templateArguments),
    parameters: parameters === undefined ? undefined : splitList(parameters),
  };
}

/** Under separate compilation a static kernel's symbol starts with a name for its file, whose length comes first. */
function withoutFilePrefix(symbol: string): string {
  const [prefix, length] = /^__nv_static_(\d+)_/.exec(symbol) ?? [];
  return prefix ? symbol.slice(prefix.length + Number(length) + 1) : symbol;
}

/** Gives each symbol's signature, which stays the same from build to build where the symbol does not. */
export async function signaturesOf(symbols: string[], toolkit: Toolkit): Promise<(symbol: string) => string> {
  const demangled = await demangleSymbols(symbols.map(withoutFilePrefix), toolkit);
  return (symbol) =>
    (demangled.get(withoutFilePrefix(symbol)) ?? symbol)
      .replace(/^void /, '')
      .replaceAll('<unnamed>', anonymous)
      .replace(/\b_INTERNAL_\w+::/g, '');
}
