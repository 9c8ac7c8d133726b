import { closeSync, openSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from './exit-codes.js';

const BUFFERED_CHARACTERS = 2 ** 16;

function identityOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : resolve(path);
}

/**
 * Runs an action that may log lines to a file, which is none of the files `inUse`. Writes block, because the library's
 * callbacks cannot wait, and memory must stay constant.
 */
export async function withSideFile<T>(
  path: string | undefined,
  inUse: string[],
  action: (writeLine: ((line: string) => void) | undefined) => Promise<T>,
): Promise<T> {
  if (path === undefined) return action(undefined);
  if (path === '-') throw new UsageError('Standard output holds the results, so name a file in place of "-".');
  if (inUse.map(identityOf).includes(identityOf(path))) {
    throw new UsageError(`${path} is read by this command, so it cannot be written too. Name another file.`);
  }
  const descriptor = openSync(path, 'w');
  let buffered = '';
  const flush = (): void => {
    writeFileSync(descriptor, buffered);
    buffered = '';
  };
  try {
    return await action((line) => {
      buffered += `${line}\n`;
      if (buffered.length > BUFFERED_CHARACTERS) flush();
    });
  } finally {
    flush();
    closeSync(descriptor);
  }
}
