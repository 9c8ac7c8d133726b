import { setTimeout as sleep } from 'node:timers/promises';
import { ReferentError } from '../../common/errors.js';
import {
  type Backend,
  type BackendTransaction,
  DEFAULT_WRITE_TIMEOUT,
  type Lookup,
  type Snapshot,
  type StoreOptions,
} from '../contract.js';
import { assertReadableFormat } from '../format-version.js';
import { type GatheredLookups, LOOKUPS_IN_FLIGHT } from '../gathered-lookups.js';
import { parseAddress } from './address.js';
import { lookupsThrough } from './lookups.js';
import { PATIENCE_MS, Pool } from './pool.js';
import { reclaim } from './reclaim.js';
import { beginAsWriter, createRegistry, FORMAT_TABLE, surveySchema } from './schema.js';
import { SNAPSHOT_CONNECTIONS, Snapshots } from './snapshots.js';
import { PostgresTransaction } from './transaction.js';
import { LONGEST_WAIT_MS, Semaphore } from '../../threads/semaphore.js';

const WRITE_PATIENCE_MS = 60_000;
const REPLICA_WAIT_MS = 5000;
const REPLICA_RETRY_MS = 50;

export async function openPostgresStore(location: string, options: StoreOptions): Promise<Backend> {
  const store = new PostgresStore(location, options);
  try {
    await store.findOrCreate();
    if (options.readDb !== undefined && !options.readOnly) await store.awaitReplica();
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Writes, lookups and snapshots each have their own connections, so that none can starve another. */
class PostgresStore implements Backend {
  format = 0;
  readonly hashesPerLookup = 2500;
  private readonly writePool: Pool;
  private readonly lookupPool: Pool;
  private readonly snapshotPool: Pool;
  private readonly lookups: GatheredLookups;
  private readonly snapshots: Snapshots;
  private readonly writes = new Semaphore();
  private readonly writeTimeout: number;

  constructor(
    readonly location: string,
    private readonly options: StoreOptions,
  ) {
    const primary = parseAddress(location);
    const reads = options.readDb === undefined ? primary : parseAddress(options.readDb, primary.schema);
    this.writeTimeout = Math.min(options.writeTimeout ?? DEFAULT_WRITE_TIMEOUT, LONGEST_WAIT_MS);
    this.writePool = new Pool(primary, { max: 1 });
    this.lookupPool = new Pool(reads, { max: LOOKUPS_IN_FLIGHT + 1, pipeline: true });
    this.snapshotPool = new Pool(reads, { max: SNAPSHOT_CONNECTIONS, pipeline: true });
    this.lookups = lookupsThrough(this.lookupPool.query);
    this.snapshots = new Snapshots(this.snapshotPool, this.lookupPool.query);
  }

  findOrCreate(): Promise<void> {
    // What only reads can do without the primary.
    const pool = this.options.readOnly && this.options.readDb !== undefined ? this.lookupPool : this.writePool;
    const { address } = pool;
    return pool.use(async (connection) => {
      const found = await surveySchema(connection, address);
      if (typeof found === 'number') return void (this.format = found);
      if (!(this.options.create ?? !this.options.readOnly)) {
        throw new ReferentError(
          'no-registry',
          `There is no registry in ${address.place}. Import or register something to make one.`,
        );
      }
      connection.patience = DEFAULT_WRITE_TIMEOUT + PATIENCE_MS;
      this.format = await createRegistry(connection, address, DEFAULT_WRITE_TIMEOUT);
    });
  }

  /** A registry that was just created takes a moment to reach the replica. */
  awaitReplica(): Promise<void> {
    const { address } = this.lookupPool;
    const deadline = Date.now() + REPLICA_WAIT_MS;
    return this.lookupPool.use(async (connection) => {
      for (let found; (found = await surveySchema(connection, address)) !== this.format;) {
        // A replica that has yet to see an upgrade is waited for as one that this process makes is.
        if (typeof found === 'number') return void (this.format = Math.min(found, this.format));
        if (Date.now() >= deadline) {
          throw new ReferentError(
            'no-registry',
            `There is no registry in ${address.place}. Check that it is a replica.`,
          );
        }
        await sleep(REPLICA_RETRY_MS);
      }
    });
  }

  lookup(hashes: readonly number[]): Promise<Lookup> {
    return this.lookups.lookup(hashes);
  }

  snapshot(): Promise<Snapshot> {
    return this.snapshots.take();
  }

  async begin({ bulk = false } = {}): Promise<BackendTransaction> {
    const { schema, place } = this.writePool.address;
    if (this.options.readOnly) throw new ReferentError('read-only', `${place} was opened read-only.`);
    const deadline = Date.now() + this.writeTimeout;
    const leave = await this.writes.enter(deadline);
    let connection;
    try {
      connection = await this.writePool.borrow();
      const timeLeft = Math.max(0, deadline - Date.now());
      connection.patience = timeLeft + PATIENCE_MS;
      const [format] = await connection.script<[number]>(
        ...beginAsWriter(schema, timeLeft),
        `SELECT version FROM ${FORMAT_TABLE}`,
      );
      // A newer release may have upgraded the registry since this process opened it.
      assertReadableFormat(format![0], place);
      // A stall is no reason to give up a large write, so only TCP watches the server during one.
      connection.patience = bulk ? undefined : WRITE_PATIENCE_MS;
      return new PostgresTransaction(connection, leave);
    } catch (error) {
      connection?.destroy();
      leave();
      throw error;
    }
  }

  async reclaim(): Promise<void> {
    const leave = await this.writes.enter(Date.now() + this.writeTimeout);
    await reclaim(this.writePool, this.writeTimeout).finally(leave);
  }

  async close(): Promise<void> {
    await Promise.all([this.writePool, this.lookupPool, this.snapshotPool].map((pool) => pool.close()));
  }
}
