import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const sharedData = (...path: string[]): string =>
  join(fileURLToPath(new URL('../../../shared/data', import.meta.url)), ...path);
