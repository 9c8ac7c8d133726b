import type { ReferentError } from '../../common/errors.js';
import type { BackendTransaction, Row, Spelling, Table } from '../contract.js';
import { type PackedRows, unpack } from '../packed-rows.js';
import { type AnyTable, isTextTable } from '../tables.js';
import {
  type Column,
  dataColumn,
  encodeArray,
  encodeCopy,
  integerColumn,
  keyArray,
  keyColumn,
  nameKeyColumn,
} from './binary.js';
import type { Connection, Statement } from './connection.js';
import { commitInDoubt, sqlStateOf } from './failures.js';
import { Reader } from './reader.js';
import { createTables, FORMAT_TABLE, markFormat, readFormat } from './schema.js';
import * as sql from './statements.js';

/** Below this many rows, the extra round trips of a COPY cost more than it saves. */
const COPY_ROWS = 64;
/** Classes of error after which the server has surely rolled back. Others come from a connection or server that died. */
const REFUSALS = /^(?:25|40|42|53)/;

/**
 * A write returns once it has been sent, so the server stores one batch while the caller makes the next.
 * If it fails there, so does every later call, and the commit.
 */
export class PostgresTransaction extends Reader implements BackendTransaction {
  /** Settles when the server has done all that was asked so far. */
  private last: Promise<unknown> = Promise.resolve();
  /** For each table that was looked at, a key that none in it exceeds. */
  private readonly ceilings = new Map<string, bigint>();
  private ended = false;

  constructor(
    private readonly connection: Connection,
    private readonly onEnd: () => void,
  ) {
    super();
  }

  put<T extends Table>(table: T, given: readonly Row<T>[] | PackedRows): Promise<void> {
    const rows: readonly Row<Table>[] = unpack(given);
    const keys = rows.map(([key]) => key);
    const data = rows.map(([, value]) => value);
    const range = [keys.reduce((a, b) => Math.min(a, b), keys[0] ?? 0), keys.reduce((a, b) => Math.max(a, b), 0)];
    return this.replace(
      table,
      keyColumn(keys),
      dataColumn(isTextTable(table) ? 'text' : 'bytea', data),
      range.map(BigInt),
    );
  }

  putNames(names: Int32Array): Promise<void> {
    const keyAt = (at: number): bigint => (BigInt(names[at] ?? 0) << 32n) | BigInt(names[at + 1] ?? 0);
    const clusters = integerColumn(names.length / 3, (row) => names[row * 3 + 2]!);
    return this.replace('names', nameKeyColumn(names), clusters, [keyAt(0), keyAt(names.length - 3)]);
  }

  async putSpellings(spellings: readonly Spelling[]): Promise<void> {
    const texts = dataColumn(
      'bytea',
      spellings.map(([text]) => text),
    );
    const terms = integerColumn(spellings.length, (row) => spellings[row]![1]);
    if (spellings.length >= COPY_ROWS) await this.copy('spellings', encodeCopy(texts, terms));
    else if (spellings.length > 0) await this.send(sql.PUT_SPELLINGS, [texts, terms].map(encodeArray));
  }

  async delete(table: Table, keys: readonly number[]): Promise<void> {
    if (keys.length > 0) await this.send(sql.remove(table), [keyArray(keys)]);
  }

  clear(table: AnyTable): Promise<void> {
    this.ceilings.set(table, -1n);
    // This takes as long as the table is large.
    this.connection.patience = undefined;
    return this.send(sql.clear(table), []);
  }

  async discard(table: AnyTable): Promise<void> {
    this.ceilings.set(table, -1n);
    await this.enqueue(() => this.connection.script(`TRUNCATE ${table}`));
  }

  readFormat(): Promise<number> {
    return this.enqueue(() => readFormat(this.connection));
  }

  createTables(): Promise<void> {
    return this.enqueue(() => createTables(this.connection));
  }

  markFormat(): Promise<void> {
    return this.enqueue(() => markFormat(this.connection));
  }

  async commit(): Promise<void> {
    try {
      // Apart from the COMMIT, so that a connection that was already lost leaves no doubt.
      await this.query(
        { name: 'count commit', text: `UPDATE ${FORMAT_TABLE} SET commit_count = commit_count + 1` },
        [],
      );
      await this.connection.script('COMMIT').catch((error: ReferentError) => {
        throw REFUSALS.test(sqlStateOf(error.cause) ?? '') ? error : commitInDoubt(error, this.connection.place);
      });
      this.connection.release();
    } finally {
      await this.rollback();
    }
  }

  async rollback(): Promise<void> {
    if (this.ended) return;
    const rolledBack = this.enqueue(() => this.connection.script('ROLLBACK'));
    this.ended = true;
    await rolledBack.then(
      () => this.connection.release(),
      () => this.connection.destroy(),
    );
    this.onEnd();
  }

  protected async query<R extends unknown[]>(statement: Statement, values: unknown[]): Promise<R[]> {
    return this.enqueue(() => this.connection.query<R>(statement, values));
  }

  /** COPY cannot replace, so rows that may exist are deleted first. A load mostly appends, and skips that. */
  private async replace(table: sql.KeyedTable, keys: Column, data: Column, [lowest, highest]: bigint[]): Promise<void> {
    if (keys.length === 0) return;
    const copies = keys.length >= COPY_ROWS;
    const ceiling = this.ceilings.get(table) ?? (copies ? await this.highestKey(table) : undefined);
    if (ceiling !== undefined) this.ceilings.set(table, highest! > ceiling ? highest! : ceiling);
    if (!copies) return this.send(sql.put(table, data.type), [keys, data].map(encodeArray));
    if (lowest! <= ceiling!) await this.send(sql.remove(table), [encodeArray(keys)]);
    await this.copy(table, encodeCopy(keys, data));
  }

  private async highestKey(table: sql.KeyedTable): Promise<bigint> {
    const [row] = await this.query<[string]>(sql.highestKey(table), []);
    return BigInt(row?.[0] ?? -1);
  }

  private send(statement: Statement, values: unknown[]): Promise<void> {
    return new Promise((sent, failed) => {
      this.enqueue(() => {
        sent();
        return this.connection.query(statement, values);
      }).catch(failed);
    });
  }

  private copy(table: string, data: Buffer): Promise<void> {
    return new Promise((sent, failed) => {
      this.enqueue(() => this.connection.copy(table, data, sent)).then(sent, failed);
    });
  }

  private enqueue<T>(request: () => Promise<T>): Promise<T> {
    if (this.ended) throw new Error('The transaction has ended');
    const result = this.last.then(request);
    this.last = result;
    return result;
  }
}
