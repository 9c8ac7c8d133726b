import { ReferentError } from '../common/errors.js';
import { type AnyTable, INDEX_TABLES } from './tables.js';

export const RUN_CHECK = 'Run "referent check" to learn whether a rebuild mends it, or it needs a backup';

/** `fault` says what is wrong, as in "row 7 is missing". */
export function damagedTable(table: AnyTable, fault: string, cause?: unknown): ReferentError {
  const remedy = INDEX_TABLES.includes(table)
    ? 'It is part of the index, which "referent check --rebuild" makes anew'
    : 'It holds data, so restore a backup';
  const message = `The registry's table "${table}" is damaged: ${fault}. ${remedy}.`;
  return new ReferentError('storage-damaged', message, { table, fault }, { cause });
}

export const isDamage = (error: unknown): error is ReferentError =>
  (error as ReferentError | undefined)?.code === 'storage-damaged';

/** Gives whether the work got to its end. */
export const unlessDamaged = (work: Promise<void>): Promise<boolean> =>
  work.then(
    () => true,
    (error: unknown) => (isDamage(error) ? false : Promise.reject(error)),
  );
