import type { BackendTransaction, BinaryTable, Data, Row, Snapshot, Spelling, Table } from '../contract.js';
import { damagedTable } from '../damage.js';
import { isPacked, type PackedRows } from '../packed-rows.js';
import type { AnyTable } from '../tables.js';
import type { Call, Channel } from './channel.js';
import { MARK_FORMAT } from './schema.js';

const USUAL_SPELLING_BYTES = 64;

/** An open SQLite transaction, for reading or for writing. */
export class Session implements Snapshot, BackendTransaction {
  private ended = false;

  constructor(
    private readonly channel: Channel,
    private readonly explain: (error: unknown) => unknown,
    private readonly onEnd: () => unknown,
  ) {}

  async get<T extends Table>(table: T, keys: readonly number[]): Promise<(Data<T> | undefined)[]> {
    const found = new Map(await this.call<Row<T>[]>(['get', table, keys]));
    return keys.map((key) => found.get(key));
  }

  scan<T extends Table>(table: T, from: number, limit: number): Promise<Row<T>[]> {
    return this.call(['scan', table, from, limit]);
  }

  cover<T extends BinaryTable>(table: T, from: Float64Array, to: Float64Array): Promise<Row<T>[]> {
    return this.call(['cover', table, from, to]);
  }

  joinedClusters(from: number, to: number): Promise<Uint8Array> {
    return this.call(['joinedClusters', from, to]);
  }

  names(hashes: Int32Array): Promise<Int32Array> {
    return this.call(['names', hashes]);
  }

  namesBetween(from: number, to: number): Promise<Int32Array> {
    return this.call(['namesBetween', from, to]);
  }

  spellings(from: string, limit: number): Promise<Spelling[]> {
    return this.call(['spellings', from, limit]);
  }

  async inspect(table?: AnyTable): Promise<void> {
    if (await this.call(['isSound', table])) return;
    if (table) throw damagedTable(table, 'SQLite finds a fault in its pages');
    throw this.explain({ code: 'SQLITE_CORRUPT', message: 'SQLite finds a fault in its pages' });
  }

  put<T extends Table>(table: T, rows: readonly Row<T>[] | PackedRows): Promise<void> {
    const size = isPacked(rows) ? rows.bytes.byteLength : rows.reduce((sum, row) => sum + row[1].length, 0);
    return this.call(['put', table, rows], size);
  }

  delete(table: Table, keys: readonly number[]): Promise<void> {
    return this.call(['delete', table, keys], keys.length * 8);
  }

  clear(table: AnyTable): Promise<void> {
    return this.call(['clear', table], 0);
  }

  discard(table: AnyTable): Promise<void> {
    return this.call(['discard', table]);
  }

  readFormat(): Promise<number> {
    return this.call(['readFormat']);
  }

  createTables(): Promise<void> {
    return this.call(['createTables']);
  }

  markFormat(): Promise<void> {
    return this.call(['run', MARK_FORMAT]);
  }

  putNames(names: Int32Array): Promise<void> {
    // A view would take its whole buffer to another thread.
    return this.call(['putNames', names.slice()], names.byteLength);
  }

  putSpellings(spellings: readonly Spelling[]): Promise<void> {
    return this.call(['putSpellings', spellings], spellings.length * USUAL_SPELLING_BYTES);
  }

  async commit(): Promise<void> {
    await this.call(['run', 'COMMIT']);
    await this.rollback();
  }

  async rollback(): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    try {
      await this.channel.ask(['rollback']);
    } catch {
      // A connection that is closed or lost has no transaction left.
    }
    await this.onEnd();
  }

  release(): Promise<void> {
    return this.rollback();
  }

  /** A write gives its size. */
  private async call<T>(call: Call, size?: number): Promise<T> {
    if (this.ended) throw new Error('The transaction has ended');
    try {
      return (await (size === undefined ? this.channel.ask(call) : this.channel.tell(call, size))) as T;
    } catch (error) {
      throw this.explain(error);
    }
  }
}
