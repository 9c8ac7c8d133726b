import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';
import { sharedData } from '../../bench/suspects/shared-data.js';

export { sharedData };

export const findProgram = (name) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** A suite that needs something a fresh clone may lack. It says that it was skipped, and under CI it fails instead. */
export function describeNeeding(what, available, title, suite) {
  if (available) return describe(title, suite);
  if (process.env.CI === 'true') {
    return it(title, () => {
      throw new Error(`${what} is missing, and CI skips nothing`);
    });
  }
  process.stderr.write(`Skipped "${title}": it needs ${what}.\n`);
  return it.skip(`${title} (needs ${what})`);
}

export const describeWithSharedData = (title, suite) =>
  describeNeeding('../shared/data', existsSync(sharedData()), title, suite);
