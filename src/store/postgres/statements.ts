import {
  type BinaryTable,
  EPOCH_KEY,
  MAX_JOINED_ROW_BYTES,
  MAX_LOOKUP_ROW_BYTES,
  ROW_END,
  type Table,
} from '../contract.js';
import type { Column } from './binary.js';
import type { Statement } from './connection.js';
import { FORMAT_TABLE } from './schema.js';
import { countTermRows } from '../term-scan.js';

/** A table with a `key` and its `data`. */
export type KeyedTable = Table | 'names';

const namesWith = (from: string, to = from): string => `key BETWEEN ${from} << 32 AND (${to} << 32) | 2147483647`;
const NAME_COLUMNS = `string_agg((key >> 32) || ',' || (key & 2147483647) || ',' || data, ',')`;
// OFFSET 0 stops the planner from flattening a subquery, so it stays one index probe for each hash.
const NAMES_OF_HASH = `LATERAL (SELECT * FROM names WHERE ${namesWith('hash')} OFFSET 0) names`;

/** Rows of (position among the hashes from 1, cluster), and the epoch at position 0. */
export const LOOKUP: Statement = {
  name: 'lookup',
  text: `SELECT 0, data FROM meta WHERE key = ${EPOCH_KEY} UNION ALL
    SELECT position::integer, coalesce((
      SELECT CASE WHEN octet_length(data) <= ${MAX_LOOKUP_ROW_BYTES} THEN convert_from(data, 'UTF8') END
      FROM clusters WHERE key = names.data), '')
    FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (hash, position), ${NAMES_OF_HASH} WHERE names.data <> 0`,
};

export const COMMITS: Statement = { name: 'commits', text: `SELECT commit_count FROM ${FORMAT_TABLE}` };

export const JOINED_CLUSTERS: Statement = {
  name: 'joined clusters',
  text: `SELECT coalesce(string_agg(data || decode(to_hex(${ROW_END}), 'hex'), ''), '') FROM clusters
    WHERE key BETWEEN $1 AND $2 AND octet_length(data) <= ${MAX_JOINED_ROW_BYTES}`,
};

export const NAMES: Statement = {
  name: 'names',
  text: `SELECT ${NAME_COLUMNS} FROM unnest($1::bigint[]) AS hash, ${NAMES_OF_HASH}`,
};

export const NAMES_BETWEEN: Statement = {
  name: 'names between',
  text: `SELECT ${NAME_COLUMNS} FROM names WHERE ${namesWith('$1::bigint', '$2::bigint')}`,
};

export const SPELLINGS: Statement = {
  name: 'spellings',
  text: 'SELECT text, term FROM spellings WHERE text >= $1 ORDER BY text, term LIMIT $2',
};

export const PUT_SPELLINGS: Statement = {
  name: 'put spellings',
  text: 'INSERT INTO spellings SELECT * FROM unnest($1::bytea[], $2::integer[])',
};

export const get = (table: Table): Statement => ({
  name: `get ${table}`,
  text: `SELECT (SELECT data FROM ${table} WHERE key = wanted) FROM unnest($1::bigint[]) AS wanted`,
});

export const scan = (table: Table): Statement => ({
  name: `scan ${table}`,
  text: `SELECT key, data FROM ${table} WHERE key >= $1 ORDER BY key
    LIMIT ${table === 'terms' ? `(${countTermRows('$1', '$2')})` : '$2'}`,
});

/**
 * Walks on from the key $3, with one probe for each row found: `width_bucket` skips the ranges, from $1 to $2, that
 * the last row has covered.
 */
export const cover = (table: BinaryTable): Statement => ({
  name: `cover ${table}`,
  text: `WITH RECURSIVE walk (key, data) AS (
      SELECT $3::bigint, NULL::bytea UNION ALL
      SELECT next.* FROM walk, LATERAL (
        SELECT key, data FROM ${table}
        WHERE key >= greatest(($1::bigint[])[width_bucket(walk.key, $2::bigint[]) + 1], walk.key + 1)
        ORDER BY key LIMIT 1) next
      WHERE walk.key < ($2::bigint[])[cardinality($2::bigint[])])
    SELECT key, data FROM walk WHERE data IS NOT NULL`,
});

export const highestKey = (table: KeyedTable): Statement => ({
  name: `highest ${table}`,
  text: `SELECT key FROM ${table} ORDER BY key DESC LIMIT 1`,
});

export const put = (table: KeyedTable, type: Column['type']): Statement => ({
  name: `put ${table}`,
  text: `INSERT INTO ${table} SELECT * FROM unnest($1::bigint[], $2::${type}[])
    ON CONFLICT (key) DO UPDATE SET data = excluded.data`,
});

export const remove = (table: KeyedTable): Statement => ({
  name: `delete ${table}`,
  text: `DELETE FROM ${table} WHERE key = ANY ($1::bigint[])`,
});

/** TRUNCATE would block readers, and then show their snapshots an empty table. */
export const clear = (table: KeyedTable | 'spellings'): Statement => ({
  name: `clear ${table}`,
  text: `DELETE FROM ${table}`,
});
