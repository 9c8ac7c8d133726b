import { type BigIntStats, closeSync, fstatSync, openSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { UsageError } from './exit-codes.js';

const BUFFERED_CHARACTERS = 2 ** 16;

/** A path, or a standard stream, which the shell may have joined to a file. */
export type Place = string | object;

function statsOf(place: Place): BigIntStats | undefined {
  if (typeof place === 'string') return statSync(place, { throwIfNoEntry: false, bigint: true });
  return 'fd' in place && typeof place.fd === 'number' ? fstatSync(place.fd, { bigint: true }) : undefined;
}

function identityOf(place: Place): unknown {
  const stats = statsOf(place);
  return stats?.isFile() ? `${stats.dev} ${stats.ino}` : typeof place === 'string' ? resolve(place) : place;
}

export const areOneFile = (a: Place, b: Place): boolean => identityOf(a) === identityOf(b);

const isFileIn = (folder: Place, path: string): boolean =>
  typeof folder === 'string' &&
  statsOf(folder)?.isDirectory() === true &&
  statsOf(path)?.isFile() === true &&
  realpathSync(path).startsWith(realpathSync(folder) + sep);

/**
 * Runs an action that may log lines to a file, which is none of the files `inUse`. Writes block, because the library's
 * callbacks cannot wait, and memory must stay constant.
 */
export async function withSideFile<T>(
  path: string | undefined,
  inUse: Place[],
  action: (writeLine: ((line: string) => void) | undefined) => Promise<T>,
): Promise<T> {
  if (path === undefined) return action(undefined);
  if (path === '-') throw new UsageError('Standard output holds the results, so name a file in place of "-".');
  const { formatsOfFile } = await import('../formats/read/choose-format.js');
  const isData = formatsOfFile(path).length > 0;
  if (inUse.some((place) => areOneFile(place, path) || (isData && isFileIn(place, path)))) {
    throw new UsageError(`${path} is used by this command already, so it cannot be written too. Name another file.`);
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
