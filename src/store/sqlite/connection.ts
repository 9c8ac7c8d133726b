import { createRequire } from 'node:module';
import type BetterSqlite3 from 'better-sqlite3';
import { inSlices } from '../../collections/maps.js';
import {
  type BinaryTable,
  EPOCH_KEY,
  type Lookup,
  MAX_JOINED_ROW_BYTES,
  MAX_LOOKUP_ROW_BYTES,
  type Row,
  ROW_END,
  type Spelling,
  type Table,
} from '../contract.js';
import { type PackedRows, unpack } from '../packed-rows.js';
import { countTermRows } from '../term-scan.js';
import { type AnyTable, isTextTable } from '../tables.js';
import { createTables, forgetTable, formatOf } from './schema.js';

// Importing CommonJS makes Node parse it for its exports first, which a cold start can feel.
const Database = createRequire(import.meta.url)('better-sqlite3') as typeof BetterSqlite3;

const ROWS_PER_INSERT = 128;
const ROWS_PER_SELECT = 1024;
/** Finding one row costs about as much as reading this many in order. */
const ROWS_FOR_A_SEEK = 4;
const SEEKS_BETWEEN_SCANS = 16;
const MAX_JOINED_BYTES = 65_536;
const LOCK_WAIT_MS = 5000;

// A name's key is its hash above its node. It needs 62 bits, so SQLite computes it.
const namesWith = (from: string, to = from): string => `key BETWEEN ${from} << 31 AND (${to} << 31) | 0x7fffffff`;
const NAME_COLUMNS = `group_concat((key >> 31) || ',' || (key & 0x7fffffff) || ',' || cluster)`;
const EPOCH = `coalesce((SELECT data FROM meta WHERE key = ${EPOCH_KEY}), '')`;
/** Each row comes after a record separator. */
const clustersWith = (hash: string): string => `coalesce((
  SELECT group_concat(char(30) || iif(octet_length(data) <= ${MAX_LOOKUP_ROW_BYTES}, data, ''), '')
  FROM names LEFT JOIN clusters ON clusters.key = names.cluster
  WHERE names.${namesWith(hash)} AND names.cluster IS NOT 0), '')`;
const LOOKUP_ONE = `SELECT ${EPOCH} || ${clustersWith('?')}`;
const LOOKUP_MANY = `SELECT ${EPOCH} UNION ALL SELECT ${clustersWith('wanted.value')} FROM json_each(?) AS wanted`;

const COUNT_TERM_ROWS = countTermRows('?', '+?');

// Damage can make a row NULL, and it must not vanish from the list.
const joinedRows = (sql: string): string => `SELECT group_concat(key || ',' || coalesce(octet_length(data), 0)),
  CAST(coalesce(group_concat(iif(octet_length(data) > ${MAX_JOINED_BYTES}, '', data), ''), '') AS BLOB) FROM (${sql})`;

const splitRows = (text: string): string[] => (text === '' ? [] : text.slice(1).split('\x1e'));
const parseNumbers = (text: unknown): number[] => JSON.parse(`[${text ?? ''}]`) as number[];
const parseNames = (text: unknown): Int32Array => new Int32Array(parseNumbers(text));

/** The storage contract's calls as SQL, on one synchronous connection. */
export class Connection {
  readonly database: BetterSqlite3.Database;
  private readonly prepared = new Map<string, BetterSqlite3.Statement>();
  private lookupStatement: BetterSqlite3.Statement | undefined;

  constructor(path: string, fileMustExist: boolean) {
    this.database = new Database(path, { fileMustExist, timeout: LOCK_WAIT_MS });
  }

  run(sql: string): void {
    this.prepare(sql).run();
  }

  /** SQLite rolls back by itself after some failures, such as a full disk. */
  rollback(): void {
    if (this.database.inTransaction) this.run('ROLLBACK');
  }

  close(): void {
    this.database.close();
  }

  lookup(hashes: readonly number[]): Lookup {
    if (hashes.length === 1) {
      const statement = (this.lookupStatement ??= this.database.prepare(LOOKUP_ONE).pluck());
      const rows = (statement.get(hashes[0], hashes[0]) as string).split('\x1e');
      return { epoch: rows.shift() || undefined, clusters: [rows] };
    }
    const found = this.prepare(LOOKUP_MANY).pluck().all(`[${hashes.join()}]`) as string[];
    return { epoch: found.shift() || undefined, clusters: found.map(splitRows) };
  }

  /** The rows that exist, in any order. */
  get<T extends Table>(table: T, keys: readonly number[]): Row<T>[] {
    // In key order, each page of the file is visited once.
    const sorted = keys.toSorted((a, b) => a - b);
    const sql = `SELECT found.* FROM json_each(?) CROSS JOIN ${table} AS found ON found.key = value`;
    const rows: Row<T>[] = [];
    for (const some of inSlices(sorted, ROWS_PER_SELECT)) rows.push(...this.select(table, sql, `[${some.join()}]`));
    return rows;
  }

  scan<T extends Table>(table: T, from: number, limit: number): Row<T>[] {
    const count = table === 'terms' ? this.prepare(COUNT_TERM_ROWS).pluck().get(from, limit) : limit;
    return this.select(table, `SELECT * FROM ${table} WHERE key >= ? ORDER BY key LIMIT +?`, from, count);
  }

  /** Where the ranges lie close together, it reads ever more rows at once, and passes over those that nobody wants. */
  cover<T extends BinaryTable>(table: T, from: Float64Array, to: Float64Array): Row<T>[] {
    const seek = this.prepare(`SELECT key, data FROM ${table} WHERE key >= ? ORDER BY key LIMIT 1`).raw();
    const rows: Row<T>[] = [];
    for (let range = 0, reached = -1, seeks = 0, limit = 0; range < from.length;) {
      const [first, before] = [Math.max(from[range]!, reached + 1), rows.length];
      const read = limit > 0 ? this.scan(table, first, limit) : (seek.all(first) as Row<T>[]);
      for (const row of read) {
        // Only a damaged table gives a key out of order, and it would give it for ever.
        if (!(row[0] >= first && row[0] > reached)) return [...rows, row];
        if (range === from.length || row[0] < from[range]!) continue;
        rows.push(row);
        for (reached = row[0]; range < from.length && to[range]! <= reached;) range++;
      }
      if (read.length === 0) break;
      if (limit === 0) limit = ++seeks % SEEKS_BETWEEN_SCANS === 0 ? 2 * ROWS_FOR_A_SEEK : 0;
      else limit = (rows.length - before - 1) * ROWS_FOR_A_SEEK >= limit ? Math.min(limit * 2, ROWS_PER_SELECT) : 0;
    }
    return rows;
  }

  joinedClusters(from: number, to: number): Uint8Array {
    const sql = `SELECT CAST(coalesce(group_concat(data, char(${ROW_END})) || char(${ROW_END}), '') AS BLOB) FROM clusters
      WHERE key BETWEEN ? AND ? AND octet_length(data) <= ${MAX_JOINED_ROW_BYTES}`;
    return this.prepare(sql).pluck().get(from, to) as Buffer;
  }

  names(hashes: Int32Array): Int32Array {
    const sql = `SELECT ${NAME_COLUMNS} FROM (SELECT names.* FROM json_each(?) CROSS JOIN names
      WHERE names.${namesWith('value')})`;
    return parseNames(this.prepare(sql).pluck().get(`[${hashes.join()}]`));
  }

  namesBetween(from: number, to: number): Int32Array {
    const sql = `SELECT ${NAME_COLUMNS} FROM names WHERE ${namesWith('?', '?')}`;
    return parseNames(this.prepare(sql).pluck().get(from, to));
  }

  spellings(from: string, limit: number): Spelling[] {
    const sql = 'SELECT text, term FROM spellings WHERE text >= ? ORDER BY text LIMIT +?';
    return this.prepare(sql).raw().all(from, limit) as Spelling[];
  }

  put<T extends Table>(table: T, given: readonly Row<T>[] | PackedRows): void {
    const rows = unpack(given);
    this.insert(table, '(?, ?)', rows.length, (row, values) => values.push(rows[row]![0], rows[row]![1]));
  }

  delete(table: Table, keys: readonly number[]): void {
    const statement = this.prepare(`DELETE FROM ${table} WHERE key = ?`);
    for (const key of keys) statement.run(key);
  }

  clear(table: AnyTable): void {
    this.run(`DELETE FROM ${table}`);
  }

  discard(table: AnyTable): void {
    forgetTable(this.database, table);
    this.createTables();
  }

  createTables(): void {
    createTables(this.database);
  }

  readFormat(): number {
    return formatOf(this.database, this.database.name);
  }

  /** Whether SQLite finds its own pages in order. */
  isSound(table?: AnyTable): boolean {
    try {
      return this.database.pragma(`quick_check(${table ?? 1})`, { simple: true }) === 'ok';
    } catch (error) {
      if ((error as { code?: string }).code?.startsWith('SQLITE_CORRUPT')) return false;
      throw error;
    }
  }

  /** Moves the log into the file and empties it. It fails as busy while a reader still needs the log. */
  emptyLog(): void {
    if (this.database.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0)
      throw new Database.SqliteError('a read is still under way', 'SQLITE_BUSY');
  }

  putNames(names: Int32Array): void {
    this.insert('names', '(? << 31 | ?, ?)', names.length / 3, (row, values) =>
      values.push(names[row * 3], names[row * 3 + 1], names[row * 3 + 2]),
    );
  }

  putSpellings(spellings: readonly Spelling[]): void {
    this.insert('spellings', '(?, ?)', spellings.length, (row, values) => values.push(...spellings[row]!));
  }

  /** Binary rows come joined, since a buffer for each would cost more than finding it. Only a long one comes alone. */
  private select<T extends Table>(table: T, sql: string, ...values: unknown[]): Row<T>[] {
    if (isTextTable(table)) return this.prepare(sql).raw().all(values) as Row<T>[];
    const [heads, bytes] = this.prepare(joinedRows(sql)).raw().get(values) as [string | null, Buffer];
    const numbers = parseNumbers(heads);
    const rows: Row<Table>[] = [];
    for (let head = 0, at = 0; head < numbers.length; head += 2) {
      const [key, length] = [numbers[head]!, numbers[head + 1]!];
      if (length <= MAX_JOINED_BYTES) rows.push([key, bytes.subarray(at, (at += length))]);
      else rows.push(this.prepare(`SELECT * FROM ${table} WHERE key = ?`).raw().get(key) as Row<T>);
    }
    return rows as Row<T>[];
  }

  /** Many rows to a statement, since a call into SQLite costs more than a row. */
  private insert(table: string, tuple: string, count: number, bind: (row: number, values: unknown[]) => void): void {
    let row = 0;
    for (const rows of [ROWS_PER_INSERT, 1]) {
      if (row + rows > count) continue;
      const statement = this.prepare(`INSERT OR REPLACE INTO ${table} VALUES ${Array(rows).fill(tuple).join()}`);
      while (row + rows <= count) {
        const values: unknown[] = [];
        for (const end = row + rows; row < end; row++) bind(row, values);
        statement.run(...values);
      }
    }
  }

  private prepare(sql: string): BetterSqlite3.Statement {
    let statement = this.prepared.get(sql);
    if (!statement) this.prepared.set(sql, (statement = this.database.prepare(sql)));
    return statement;
  }
}
