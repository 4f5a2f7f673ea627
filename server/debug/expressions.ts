/** Expressions as users write them: with no address-space casts. */
import { describeElements } from '../debugging/element-types';
import type { BufferPlace } from '../debugging/protocol';
import { UserError } from '../errors';
import { orUndefined, quote, type Gdb } from './gdb';
import { addressIn, referenceOf, type Memory } from './memory';
import { hex } from './records';

export interface VariableObject {
  name: string;
  value?: string;
  type?: string;
  numchild: string;
  dynamic?: string;
  displayhint?: string;
}

export async function createObject(gdb: Gdb, expression: string): Promise<VariableObject> {
  try {
    return await gdb.sendCommand(`-var-create - * ${quote(expression)}`);
  } catch (error) {
    // That command never says why.
    if (!hasEffects(expression)) await gdb.evaluate(expression);
    throw error;
  }
}

async function inspect(gdb: Gdb, expression: string): Promise<VariableObject> {
  const object = await createObject(gdb, expression);
  await gdb.sendCommand(`-var-delete ${object.name}`);
  return object;
}

export const hasEffects = (expression: string): boolean =>
  /\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)|\b(?!sizeof\b)\w+\s*\(/.test(expression);

/** A name with the indices and members that follow it, and a star before it that cannot be a multiplication. */
const access =
  /((?<=(?:^|[-+*/%=<>!&|?:,(])\s*)\*\s*)?(?<![\w$.:@]|->)[A-Za-z_]\w*(?:(?:\.|->|::)\w+|\[(?:[^[\]]|\[[^[\]]*\])*\])*/g;

/** For host frames: rewrites each part of an expression that lies in device memory so that it is read from there. */
export async function withDeviceReads(gdb: Gdb, memory: Memory, expression: string): Promise<string> {
  if (!/[*[]|->/.test(expression) || /@[a-z]+ |["']/.test(expression) || !(await memory.hasGpu())) return expression;
  const redirect = async (part: string): Promise<string> => {
    const pointer = hasEffects(part) ? undefined : await orUndefined(inspect(gdb, `&(${part})`));
    const at = addressIn(pointer?.value);
    if (!pointer?.type || !at || !(await memory.isOnDevice(at))) return part;
    // In `@global float **` the space would belong to the float, and not to the pointer that is read.
    return /\*[\s\w]*\*$/.test(pointer.type)
      ? `((${pointer.type.slice(0, -1)})*(@global unsigned long*)${hex(at)})`
      : `(*(@global ${pointer.type})${hex(at)})`;
  };
  const rewrite = async (text: string): Promise<string> => {
    let [result, end] = ['', 0];
    for (const { 0: part, index } of text.matchAll(access)) {
      const [, head = part, subscript, tail] = /^([^[]*\[)(.*)(\][^[\]]*)$/.exec(part) ?? [];
      const inner = subscript === undefined ? part : head + (await rewrite(subscript)) + tail;
      const isRead = /^\*|\[|->/.test(part) && !/(^|[^\w\s)\]&])\s*&\s*$/.test(text.slice(0, index));
      result += text.slice(end, index) + (isRead ? await redirect(inner) : inner);
      end = index + part.length;
    }
    return result + text.slice(end);
  };
  const rewritten = await rewrite(expression);
  return rewritten === expression ? redirect(expression) : rewritten;
}

/** How standard and Thrust containers keep the pointer to their elements. */
const storage = [
  { type: /^(const )?std::vector</, first: '._M_impl._M_start', last: '._M_impl._M_finish' },
  { type: /^(const )?std::array</, first: '._M_elems' },
  { type: /^(const )?thrust::.*device_vector</, first: '.m_storage.m_begin.m_iterator.m_iterator', size: '.m_size' },
  { type: /^(const )?thrust::.*host_vector</, first: '.m_storage.m_begin.m_iterator', size: '.m_size' },
  { type: /^(const )?thrust::.*device_ptr</, first: '.m_iterator' },
];

/** The pointer to a container's elements, and their number. Undefined for any other type. */
export function elementsOf(expression: string, type = ''): { first: string; count?: string } | undefined {
  const found = !/\*\s*$/.test(type) && storage.find((container) => container.type.test(type));
  if (!found) return undefined;
  const [first, last, size] = [found.first, found.last, found.size].map(
    (member) => member && `(${expression})${member}`,
  );
  return { first: first ?? expression, count: last ? `${last} - ${first}` : size };
}

export async function locateBuffer(gdb: Gdb, memory: Memory, expression: string): Promise<BufferPlace> {
  const given = await inspect(gdb, expression);
  const { first, count } = elementsOf(expression, given.type) ?? { first: expression };
  const direct = first === expression ? given : await inspect(gdb, first);
  const pointer = /^\[\d+\]$/.test(direct.value ?? '') ? await inspect(gdb, `&(${first})[0]`) : direct;
  const at = addressIn(pointer.value);
  if (at === undefined) {
    const why = pointer.value?.startsWith('<') ? `${pointer.value} here` : 'not a pointer, an array or a vector';
    throw new UserError(`${expression} is ${why}.`);
  }
  const address = await memory.addressOf(at, pointer.type ?? '');
  if (at === 0n && address.space !== 'shared') throw new UserError(`${expression} is a null pointer.`);
  const elements = describeElements(await gdb.printedBy(`ptype ${first}`));
  const dimensions = count ? [Number(await gdb.evaluate(count))] : elements.dimensions;
  return { ...elements, dimensions, memoryReference: referenceOf(address), space: address.space };
}
