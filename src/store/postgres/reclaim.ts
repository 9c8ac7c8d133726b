import { ReferentError } from '../../common/errors.js';
import { ALL_TABLES } from '../tables.js';
import { whileBusy } from '../while-busy.js';
import type { Pool } from './pool.js';

const RETRY_MS = 50;
/** Lookups queue behind a request for a table's lock, so each try is short. */
const LOCK_WAIT_MS = 500;

/**
 * Gives a row if something that began before the transaction with this id still runs: a read of this database, or a write
 * to any on the server, since the rewrite's own snapshot reaches back to that.
 */
const earlierWork = (xid: string): string => `SELECT FROM pg_stat_activity
  WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL
  AND age(backend_xmin) > age((${xid} % 4294967296)::text::xid)
  UNION ALL SELECT WHERE txid_snapshot_xmin(txid_current_snapshot()) < ${xid}`;

/** Rewrites each table in turn. CLUSTER does what VACUUM FULL does, and also works through a pooler. */
export async function reclaim(pool: Pool, timeout: number): Promise<void> {
  const run = (...statements: string[]): Promise<string[][]> =>
    pool.use((connection) => {
      // A rewrite takes as long as its table is large.
      connection.patience = undefined;
      return connection.script(...statements);
    });
  // A rewrite keeps the deleted rows that some transaction can still see.
  const [now] = (await run('SELECT txid_current()')).flat();
  await whileBusy(Date.now() + timeout, RETRY_MS, async () => {
    if ((await run(earlierWork(now!))).length > 0)
      throw new ReferentError('busy', `${pool.address.place} is busy with an earlier read or write. Try again later.`);
  });
  for (const table of ALL_TABLES) {
    const rewrite = [`SET LOCAL lock_timeout = ${LOCK_WAIT_MS}`, `CLUSTER ${table} USING ${table}_pkey`];
    // The planner's statistics hold samples of rows.
    await whileBusy(Date.now() + timeout, RETRY_MS, () => run('BEGIN', ...rewrite, `ANALYZE ${table}`, 'COMMIT'));
  }
}
