import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';

const charactersPerMillisecond = 500;

/**
 * Passes a program's output on at a pace that an editor can draw, and loses none: a faster program waits, as it would
 * for a terminal. After `hurry`, the rest comes at once.
 */
export async function relay(output: Readable, send: (text: string) => void, hurry: AbortSignal): Promise<void> {
  for await (const text of output.setEncoding('utf8') as AsyncIterable<string>) {
    send(text);
    await delay(text.length / charactersPerMillisecond, undefined, { signal: hurry }).catch(() => undefined);
  }
}
