/**
 * What a database must do to hold a registry: ordered tables of opaque rows, and two indexes. Everything is
 * asynchronous and takes batches, so the number of calls follows the steps of an operation and not its size.
 * A backend throws only `ReferentError`s with a storage code, and never interprets a row.
 */

import type { PackedRows } from './packed-rows.js';
import type { AnyTable, BinaryTable, Table, TextTable } from './tables.js';

export type { BinaryTable, Table };

/** Raised, with a migration, when a release adds a table or changes what a row of data holds. */
export const FORMAT_VERSION = 3;

export type Data<T extends Table> = T extends TextTable ? string : Uint8Array;

/** A key is a whole number from 0 to 2^53 - 1. */
export type Row<T extends Table> = [key: number, data: Data<T>];

/** The `meta` row that `Store.lookup` reports. */
export const EPOCH_KEY = 0;

/** The start of a URI (at most 255 UTF-16 units), and its term. */
export type Spelling = [text: string, term: number];

/** The record separator, which no row of `clusters` holds. */
export const ROW_END = 0x1e;
export const MAX_JOINED_ROW_BYTES = 2 ** 18;

/** A row of `terms` has 64 texts, which may be long literals. */
export const SCANNED_TERM_BYTES = 2 ** 21;

/** One committed state, whatever is written meanwhile. */
export interface Tables {
  /** By position in `keys`. */
  get<T extends Table>(table: T, keys: readonly number[]): Promise<(Data<T> | undefined)[]>;
  /** Up to `limit` rows with a key of at least `from`, ascending. Those of `terms` stop at `SCANNED_TERM_BYTES`. */
  scan<T extends Table>(table: T, from: number, limit: number): Promise<Row<T>[]>;
  /**
   * For each range, the rows from the first with a key of at least `from[i]` through the first with a key of at least
   * `to[i]`. Ranges come ascending, and so do the rows, each once.
   */
  cover<T extends BinaryTable>(table: T, from: Float64Array, to: Float64Array): Promise<Row<T>[]>;
  /**
   * The rows of `clusters` with a key from `from` to `to`, both included, in any order and in one buffer, which costs far
   * less than an object for each. A `ROW_END` follows each, and a checked store turns each byte of the checksum into
   * another. A row over `MAX_JOINED_ROW_BYTES` is left out.
   */
  joinedClusters(from: number, to: number): Promise<Uint8Array>;
  /** The names with these ascending, distinct hashes, as (hash, node, cluster) after one another, in any order. */
  names(hashes: Int32Array): Promise<Int32Array>;
  /** All names with a hash from `from` to `to`, both included, in the same form. */
  namesBetween(from: number, to: number): Promise<Int32Array>;
  /** Up to `limit` spellings whose text is at least `from`, in UTF-8 byte order. */
  spellings(from: string, limit: number): Promise<Spelling[]>;
  /** Throws `storage-damaged` if the database finds a fault in its own structures for a table, or else for all. */
  inspect(table?: AnyTable): Promise<void>;
}

export interface Snapshot extends Tables {
  release(): Promise<void>;
}

/** Reads see the transaction's own writes. One transaction runs at a time, across all processes. */
export interface Transaction extends Tables {
  /** Inserts or replaces. Keys are distinct. */
  put<T extends Table>(table: T, rows: readonly Row<T>[]): Promise<void>;
  delete(table: Table, keys: readonly number[]): Promise<void>;
  clear(table: AnyTable): Promise<void>;
  /** Empties a table that is too damaged to clear. It may hold readers up, and leave space for `reclaim`. */
  discard(table: AnyTable): Promise<void>;
  /** Inserts or replaces by hash and node, which come sorted. All three numbers are below 2^31. */
  putNames(names: Int32Array): Promise<void>;
  /** Inserts; each term comes once. */
  putSpellings(spellings: readonly Spelling[]): Promise<void>;
  /** Durable when it returns. */
  commit(): Promise<void>;
  /** Never throws, and does nothing once the transaction has ended. */
  rollback(): Promise<void>;
}

/** A lookup gives a missing row as empty text. So it does a longer one, or a batch would fetch a large cluster once for each of its members. */
export const MAX_LOOKUP_ROW_BYTES = 16_384;

export interface Lookup {
  /** The `meta` row at `EPOCH_KEY`, if there is one. */
  epoch: string | undefined;
  /** By position in `hashes`: the `clusters` rows that the names with that hash point to, read as UTF-8. */
  clusters: string[][];
}

export interface BeginOptions {
  /** Announces a large write. */
  bulk?: boolean;
  /** Whether to save memory at the cost of time. */
  frugal?: boolean;
}

export interface Store {
  /** What `openStore` takes to reach the same data from another thread or process. It may hold a password. */
  readonly location: string;
  /** How many hashes a caller should put in one lookup, whose rows may take 16 kB each. */
  readonly hashesPerLookup: number;
  /** The whole of a usual resolution, from one committed state and in one round trip. */
  lookup(hashes: readonly number[]): Promise<Lookup>;
  snapshot(): Promise<Snapshot>;
  /** Waits for other writers, and throws `busy` when that takes too long. */
  begin(options?: BeginOptions): Promise<Transaction>;
  /** Rewrites the database's files without what was deleted. It waits for earlier reads as `begin` does for writes. */
  reclaim(): Promise<void>;
  close(): Promise<void>;
}

/** A transaction on a registry that may have an earlier format. */
export interface BackendTransaction extends Transaction {
  put<T extends Table>(table: T, rows: readonly Row<T>[] | PackedRows): Promise<void>;
  readFormat(): Promise<number>;
  /** Makes the tables that the registry lacks. */
  createTables(): Promise<void>;
  /** Gives the registry `FORMAT_VERSION`. It comes just before the commit, since it may hold readers up. */
  markFormat(): Promise<void>;
}

/** SQLite or PostgreSQL. It opens every released format, and stores rows as they come. */
export interface Backend extends Store {
  /** As it was on opening. */
  readonly format: number;
  begin(options?: BeginOptions): Promise<BackendTransaction>;
}

export interface StoreOptions {
  /** Whether to make the registry if there is none. True unless `readOnly`. */
  create?: boolean;
  readOnly?: boolean;
  /** How long a write waits for another, in milliseconds. */
  writeTimeout?: number;
  /** The user's memory budget. With one, a write does not map the file, since tools show mapped pages as memory in use. */
  memory?: number;
  /** A PostgreSQL replica for reads. */
  readDb?: string;
}

export const DEFAULT_WRITE_TIMEOUT = 60_000;
