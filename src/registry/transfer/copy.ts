import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { ReferentError } from '../../common/errors.js';
import { text } from '../../common/fields.js';
import { FORMAT_VERSION } from '../../store/contract.js';
import { copyNamesAndSpellings } from '../../store/copy.js';
import { isPostgresUrl, openStore } from '../../store/open-store.js';
import { TABLES } from '../../store/tables.js';
import { maskPassword } from '../../uri/index.js';
import { readOperation } from '../operations/define.js';
import { Stats } from '../schemas/review.js';
import { STATE_KEY } from '../state/counters.js';
import type { RegistryState } from '../state/registry-state.js';
import { copyTables } from '../state/whole-table.js';
import { statsOf } from '../review/stats.js';

/** Makes the empty file of a copy, which nobody may read who may not read the original. */
function createLike(original: string, file: string): void {
  // Who may read a PostgreSQL registry is unknown here. The owner must be able to write the copy.
  const { mode, gid } = isPostgresUrl(original) ? { mode: 0, gid: -1 } : statSync(original);
  try {
    writeFileSync(file, '', { flag: 'wx', mode: (mode & 0o666) | 0o600 });
  } catch {
    // The file is there, or cannot be made. Opening it says which.
    return;
  }
  const made = statSync(file);
  if (made.gid !== gid) chmodSync(file, made.mode & 0o707);
}

/** Copies one state, whole, into a database that holds no registry or an empty one. */
async function copyState(state: RegistryState, original: string, location: string): Promise<Stats> {
  if (!isPostgresUrl(location) && location !== ':memory:') createLike(original, location);
  const target = await openStore(location);
  try {
    const transaction = await target.begin({ bulk: true });
    try {
      if (target.backend.format !== FORMAT_VERSION || (await transaction.get('meta', [STATE_KEY]))[0] !== undefined) {
        throw new ReferentError(
          'invalid-argument',
          `${maskPassword(location)} already holds a registry. Copy into a new one.`,
        );
      }
      await copyTables(state, transaction, TABLES);
      await copyNamesAndSpellings(state.tables, transaction, state.counters.nextTerm);
      await transaction.commit();
    } finally {
      await transaction.rollback();
    }
  } finally {
    await target.close();
  }
  return statsOf(state);
}

/** Writes an SQLite registry, which has its name only once it is complete. */
async function backUpState(state: RegistryState, original: string, file: string): Promise<Stats> {
  if (isPostgresUrl(file)) throw new ReferentError('invalid-argument', 'A backup is a file. Use copy for PostgreSQL.');
  // SQLite would apply the log of an earlier registry of this name to the backup.
  const taken = [file, `${file}-wal`].find((path) => existsSync(path));
  if (taken) throw new ReferentError('invalid-argument', `${taken} already exists. Back up to a new file.`);
  if (!existsSync(dirname(file))) throw new ReferentError('invalid-argument', `The folder of ${file} does not exist.`);
  const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
  try {
    const copied = await copyState(state, original, partial);
    renameSync(partial, file);
    if (process.platform !== 'win32') {
      const folder = openSync(dirname(file), 'r');
      fsyncSync(folder);
      closeSync(folder);
    }
    return copied;
  } finally {
    for (const suffix of ['', '-wal', '-shm']) rmSync(partial + suffix, { force: true });
  }
}

export const copyTo = readOperation({
  tag: 'Operation',
  summary: 'Copy the whole registry into a new one',
  input: { location: text('A path or a postgres:// URL') },
  result: Stats,
  run: (state, { location }, original) => copyState(state, original, location),
});

export const backup = readOperation({
  tag: 'Operation',
  summary: 'Write a consistent copy to a new file',
  input: { file: text('A path') },
  result: Stats,
  run: (state, { file }, original) => backUpState(state, original, file),
});
