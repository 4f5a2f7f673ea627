import { requireProgram, searchPath } from '../../scripts/tools';

/** The absolute path of a program from the table in scripts/tools.ts, such as `tool('cuda-gdb')`. Throws if absent. */
export const tool = requireProgram;

/** Environment in which the product finds those programs by itself. */
export const toolsEnv = { PATH: searchPath };
