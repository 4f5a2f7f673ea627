import { UsageError } from '../command';

export const help = 'Usage: cuda-workbench dap';

export function run(): number {
  throw new UsageError('This command is not available yet.');
}
