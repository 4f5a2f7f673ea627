import { UsageError } from '../command';

export const help = 'Usage: cuda-workbench init';

export function run(): number {
  throw new UsageError('This command is not available yet.');
}
