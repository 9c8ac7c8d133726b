import type { Row, Spelling, Table, Tables } from './contract.js';

/** Every row from a key on, in batches that start small, for a caller that wants only the first few. */
export async function* scanAll<T extends Table>(tables: Tables, table: T, from = 0): AsyncGenerator<Row<T>[]> {
  for (let key = from, limit = 2; key <= Number.MAX_SAFE_INTEGER; limit = Math.min(limit * 4, 512)) {
    const rows = await tables.scan(table, key, limit);
    if (rows.length > 0) yield rows;
    if (rows.length < (table === 'terms' ? 1 : limit)) return;
    key = rows.at(-1)![0] + 1;
  }
}

/** Every name, as (hash, node, cluster), in batches of ascending hashes. `count` is roughly how many there are. */
export async function* scanNames(tables: Tables, count: number): AsyncGenerator<Int32Array> {
  const step = Math.ceil(2 ** 31 / Math.ceil(count / 100_000 + 1));
  for (let from = 0; from < 2 ** 31; from += step) yield tables.namesBetween(from, Math.min(from + step, 2 ** 31) - 1);
}

export async function* scanSpellings(tables: Tables): AsyncGenerator<Spelling[]> {
  for (let start = '', limit = 10_000; ;) {
    const spellings: Spelling[] = await tables.spellings(start, limit);
    if (spellings.length < limit) return yield spellings;
    // Long URIs can share their indexed start, and the next read begins with all that have the last one.
    const [last] = spellings.at(-1)!;
    if (last === start) limit *= 2;
    yield spellings.filter(([text]) => text !== last);
    start = last;
  }
}
