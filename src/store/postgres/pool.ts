import pg from 'pg';
import type { Address } from './address.js';
import { Connection, type Query, type Statement } from './connection.js';
import { closedFailure, storageFailure } from './failures.js';

const CONNECT_TIMEOUT_MS = 5000;
const IDLE_TIMEOUT_MS = 60_000;
export const PATIENCE_MS = 10_000;

const SESSION_SETTINGS = [
  // Every statement is a walk along a primary key, whatever the statistics say or lack after a load.
  'enable_seqscan = off',
  'enable_bitmapscan = off',
  'enable_hashjoin = off',
  'enable_mergejoin = off',
  'enable_memoize = off',
  'plan_cache_mode = force_generic_plan',
  'max_parallel_workers_per_gather = 0',
  'jit = off',
  'bytea_output = hex',
  // The server must notice a machine that vanished while it held the write lock.
  'tcp_keepalives_idle = 30',
  'tcp_keepalives_interval = 10',
  'tcp_keepalives_count = 3',
];

const ignore = (): void => {};

/** Connections to one server, made when needed, so that service resumes by itself after an outage. */
export class Pool {
  private readonly pool: pg.Pool;
  private readonly configured = new WeakSet<pg.PoolClient>();
  private readonly lent = new Set<Connection>();
  private closing: Promise<void> | undefined;

  /** A pipelined connection sends a query without waiting for the answer to the last, but cannot COPY. */
  constructor(
    readonly address: Address,
    options: { max: number; pipeline?: boolean },
  ) {
    this.pool = new pg.Pool({
      ...options,
      connectionString: address.url,
      fallback_application_name: 'referent',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      idleTimeoutMillis: IDLE_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: PATIENCE_MS,
      allowExitOnIdle: true,
    });
    // A lost connection fails its queries and leaves the pool. Its error event would end the process.
    this.pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  async borrow(): Promise<Connection> {
    if (this.closing) throw closedFailure();
    const { place, schema } = this.address;
    const client = await this.pool.connect().catch((error: unknown) => {
      throw storageFailure(error, place);
    });
    const connection: Connection = new Connection(client, place, PATIENCE_MS, () => this.lent.delete(connection));
    this.lent.add(connection);
    try {
      if (this.closing) throw closedFailure();
      if (!this.configured.has(client)) {
        await connection.script(...[`search_path = "${schema}"`, ...SESSION_SETTINGS].map((one) => `SET ${one}`));
        this.configured.add(client);
      }
      return connection;
    } catch (error) {
      connection.destroy();
      throw error;
    }
  }

  async use<T>(action: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = await this.borrow();
    try {
      const result = await action(connection);
      connection.release();
      return result;
    } finally {
      connection.destroy();
    }
  }

  readonly query: Query = <R extends unknown[]>(statement: Statement, values: unknown[]) =>
    this.use((connection) => connection.query<R>(statement, values));

  close(): Promise<void> {
    this.closing ??= this.pool.end();
    for (const connection of this.lent) connection.destroy();
    return this.closing;
  }
}
