import type { BinaryTable, Data, Row, Snapshot, Spelling, Table, Transaction } from '../contract.js';
import type { Connection } from './connection.js';
import { storageFailure } from './failures.js';

/** An open SQLite transaction, for reading or for writing. */
export class Session implements Snapshot, Transaction {
  private ended = false;

  constructor(
    private readonly connection: Connection,
    private readonly onEnd: () => void,
  ) {}

  get<T extends Table>(table: T, keys: readonly number[]): Promise<(Data<T> | undefined)[]> {
    return this.call((connection) => connection.get(table, keys));
  }

  scan<T extends Table>(table: T, from: number, limit: number): Promise<Row<T>[]> {
    return this.call((connection) => connection.scan(table, from, limit));
  }

  cover<T extends BinaryTable>(table: T, from: readonly number[], to: readonly number[]): Promise<Row<T>[]> {
    return this.call((connection) => connection.cover(table, from, to));
  }

  names(hashes: Int32Array): Promise<Int32Array> {
    return this.call((connection) => connection.names(hashes));
  }

  namesBetween(from: number, to: number): Promise<Int32Array> {
    return this.call((connection) => connection.namesBetween(from, to));
  }

  spellings(from: string, limit: number): Promise<Spelling[]> {
    return this.call((connection) => connection.spellings(from, limit));
  }

  put<T extends Table>(table: T, rows: readonly Row<T>[]): Promise<void> {
    return this.call((connection) => connection.put(table, rows));
  }

  delete(table: Table, keys: readonly number[]): Promise<void> {
    return this.call((connection) => connection.delete(table, keys));
  }

  clear(table: Table | 'names' | 'spellings'): Promise<void> {
    return this.call((connection) => connection.clear(table));
  }

  putNames(names: Int32Array): Promise<void> {
    return this.call((connection) => connection.putNames(names));
  }

  putSpellings(spellings: readonly Spelling[]): Promise<void> {
    return this.call((connection) => connection.putSpellings(spellings));
  }

  async commit(): Promise<void> {
    await this.call((connection) => connection.run('COMMIT'));
    await this.rollback();
  }

  async rollback(): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    // SQLite rolls back by itself after some failures, such as a full disk.
    if (this.connection.database.inTransaction) this.connection.run('ROLLBACK');
    this.onEnd();
  }

  release(): Promise<void> {
    return this.rollback();
  }

  private async call<T>(action: (connection: Connection) => T): Promise<T> {
    if (this.ended) throw new Error('The transaction has ended');
    try {
      return action(this.connection);
    } catch (error) {
      throw storageFailure(error, this.connection.database.name);
    }
  }
}
