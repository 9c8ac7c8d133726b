import { type BackendTransaction, FORMAT_VERSION, type Transaction } from '../../store/contract.js';
import { checkedTransaction } from '../../store/checked-store.js';
import { abortable } from '../state/abortable.js';
import { fromFormat2 } from './from-format-2.js';

/**
 * By the format that each starts from. It gets the rows as they are stored, with any new tables already made, and
 * leaves the index to the rebuild that follows in the same transaction.
 */
const MIGRATIONS: Record<number, (stored: BackendTransaction) => Promise<void>> = { 2: fromFormat2 };

/** Starts a write in which the registry has this release's format. `onMigration` gets each format that it leaves. */
export async function beginMigrated(
  begin: () => Promise<BackendTransaction>,
  onMigration: (format: number) => void,
  signal?: AbortSignal,
): Promise<Transaction> {
  const stored = await begin();
  try {
    await stored.createTables();
    // Read under the write lock, since another process may have migrated it while this one waited.
    for (let format = await stored.readFormat(); format < FORMAT_VERSION; format++) {
      onMigration(format);
      await MIGRATIONS[format]!(abortable(stored, signal));
    }
  } catch (error) {
    await stored.rollback();
    throw error;
  }
  return { ...checkedTransaction(stored), commit: () => stored.markFormat().then(() => stored.commit()) };
}
