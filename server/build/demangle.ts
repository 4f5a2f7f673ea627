import { probe } from '../process/probe';
import { findTool } from '../toolchain/locations';
import type { Toolkit } from '../toolchain/toolchain';

const mangled = /\b_Z\w+/g;

/** The readable form of each C++ symbol. One that cannot be demangled stays as it is. */
export async function demangleSymbols(
  symbols: readonly string[],
  toolkit: Toolkit | undefined,
): Promise<Map<string, string>> {
  const distinct = [...new Set(symbols)];
  const tool = distinct.length > 0 && (findTool(toolkit, 'c++filt') ?? findTool(toolkit, 'cu++filt'));
  const answer = tool ? await probe(tool, [], `${distinct.join('\n')}\n`) : undefined;
  const lines = answer?.ok ? answer.text.split(/\r?\n/) : [];
  return new Map(distinct.map((symbol, index) => [symbol, lines[index] || symbol]));
}

export async function demangleText(text: string, toolkit: Toolkit | undefined): Promise<string> {
  const readable = await demangleSymbols(text.match(mangled) ?? [], toolkit);
  return text.replace(mangled, (symbol) => readable.get(symbol) ?? symbol);
}
