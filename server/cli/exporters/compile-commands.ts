import { UsageError } from '../command';
import type { Exporter } from './exporter';

export const exporter: Exporter = () => Promise.reject(new UsageError('This export is not available yet.'));
