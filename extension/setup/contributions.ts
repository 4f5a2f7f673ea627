import type { Commands } from '../platform/declarations';

export const commands = { checkSetup: { title: 'Check Setup' } } satisfies Commands;
