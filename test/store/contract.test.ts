import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_JOINED_ROW_BYTES, ROW_END, EPOCH_KEY, SCANNED_TERM_BYTES } from '../../src/store/contract.js';
import { isTextTable, TABLES } from '../../src/store/tables.js';
import { describeEachBackend } from '../support/backends.js';
import { commit, range, read, storeAt } from './stores.js';

const TEXT_TABLES = TABLES.filter(isTextTable);
const BINARY_TABLES = TABLES.filter((table) => !isTextTable(table));

const LAST_KEY = Number.MAX_SAFE_INTEGER;
const LAST_ID = 2 ** 31 - 1;
const keysOf = (rows) => rows.map(([key]) => key);
const byNumbers = (a, b) => a[0] - b[0] || a[1] - b[1];
const triplesOf = (names) => range(names.length / 3, (i) => [...names.subarray(i * 3, i * 3 + 3)]).sort(byNumbers);

describeEachBackend('the storage contract', ({ newLocation }) => {
  const newStore = async () => storeAt(await newLocation());

  it('keeps each table apart, and gives rows by position', async () => {
    const store = await newStore();
    await commit(store, async (tx) => {
      for (const table of TEXT_TABLES) await tx.put(table, [[LAST_KEY, table]]);
      for (const table of BINARY_TABLES) await tx.put(table, [[0, Buffer.from(table)]]);
    });
    await read(store, async (tables) => {
      for (const table of TEXT_TABLES) {
        expect(await tables.get(table, [LAST_KEY, 0, LAST_KEY])).toEqual([table, undefined, table]);
      }
      for (const table of BINARY_TABLES) expect(await tables.scan(table, 0, 1)).toEqual([[0, Buffer.from(table)]]);
    });
  });

  it.each([1, 500])('round-trips any text and bytes, %i rows at a time', async (count) => {
    const store = await newStore();
    const texts = ['', '\\N', 'NULL', '{"a",b}', "\\.\n\t\r'", 'Zürich 東京 😀', 'long '.repeat(100_000)];
    const blocks = [Buffer.alloc(0), Buffer.from(range(256)), Buffer.alloc(300_000)];
    for (const [table, values] of [
      ['guards', texts],
      ['nodes', blocks],
    ]) {
      for (const value of values) {
        const rows = range(count, (key) => [key, key === 0 ? value : values[0]]);
        await commit(store, (tx) => tx.put(table, rows));
        const [stored] = await read(store, (tables) => tables.get(table, [0]));
        expect(Buffer.from(stored).equals(Buffer.from(value))).toBe(true);
      }
    }
  });

  it('takes empty batches', async () => {
    await commit(await newStore(), async (tx) => {
      await tx.put('guards', []);
      await tx.delete('guards', []);
      await tx.putNames(new Int32Array());
      await tx.putSpellings([]);
      expect(await tx.get('guards', [])).toEqual([]);
      expect(await tx.cover('nodes', [], [])).toEqual([]);
      expect(await tx.names(new Int32Array())).toHaveLength(0);
      expect(await tx.namesBetween(0, LAST_ID)).toHaveLength(0);
    });
  });

  it('ends any run of small and large puts, deletes and clears as a map does', async () => {
    const store = await newStore();
    const step = fc.record({
      action: fc.constantFrom('put', 'put', 'put', 'delete', 'clear'),
      from: fc.nat(600),
      count: fc.constantFrom(1, 3, 100, 300),
    });
    const model = new Map();
    let stamp = 0;
    const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), (steps) =>
      commit(store, async (tx) => {
        for (const { action, from, count } of steps) {
          const rows = range(count, (i) => [from + count - i, `row ${stamp++}`]);
          await tx[action]('guards', action === 'put' ? rows : keysOf(rows));
          if (action === 'clear') model.clear();
          else for (const row of rows) model[action === 'put' ? 'set' : 'delete'](...row);
        }
        expect(await tx.scan('guards', 0, 1000)).toEqual([...model].sort(byNumbers));
      }),
    );
    await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
  });

  it('scans from a key, up to a limit', async () => {
    await commit(await newStore(), async (tx) => {
      await tx.put(
        'guards',
        [9, 2 ** 40, 3, 5].map((key) => [key, 'x']),
      );
      expect(keysOf(await tx.scan('guards', 4, 2))).toEqual([5, 9]);
      expect(keysOf(await tx.scan('guards', 9, 9))).toEqual([9, 2 ** 40]);
    });
  });

  it('ends a scan of terms with the row that makes it large', async () => {
    await commit(await newStore(), async (tx) => {
      const sizes = [9, SCANNED_TERM_BYTES - 20, 9, 9, 2 * SCANNED_TERM_BYTES, 9];
      await tx.put(
        'terms',
        sizes.map((size, key) => [key, Buffer.alloc(size, 1)]),
      );
      const keysFrom = async (key, limit = 9) => keysOf(await tx.scan('terms', key, limit));
      expect([await keysFrom(0), await keysFrom(0, 2), await keysFrom(4), await keysFrom(6)]).toEqual([
        [0, 1, 2],
        [0, 1],
        [4],
        [],
      ]);
    });
  });

  it('covers each range through the first row at or past its end', async () => {
    const numbers = fc.uniqueArray(fc.nat(60), { maxLength: 20 }).map((all) => all.sort((a, b) => a - b));
    await commit(await newStore(), (tx) => {
      const property = fc.asyncProperty(numbers, numbers, fc.boolean(), async (keys, bounds, points) => {
        const from = points ? bounds : bounds.filter((_, i) => i % 2 === 0 && i + 1 < bounds.length);
        const to = points ? bounds : bounds.filter((_, i) => i % 2 === 1);
        await tx.clear('nodes');
        await tx.put(
          'nodes',
          keys.map((key) => [key, Buffer.of(key)]),
        );
        const covered = keys.filter((key, i) => from.some((start, r) => key >= start && (keys[i - 1] ?? -1) < to[r]));
        expect(await tx.cover('nodes', from, to)).toEqual(covered.map((key) => [key, Buffer.of(key)]));
      });
      return fc.assert(property, { seed: 2, numRuns: 200 });
    });
  });

  it('covers runs of close ranges and of far ones with no row besides', async () => {
    await commit(await newStore(), async (tx) => {
      await tx.put(
        'nodes',
        range(20_000, (i) => [i * 2, Buffer.of(1)]),
      );
      const run = fc.record({ count: fc.integer({ min: 1, max: 200 }), gap: fc.constantFrom(1, 2, 5, 9, 70) });
      const property = fc.asyncProperty(fc.array(run, { maxLength: 6 }), async (runs) => {
        let last = 0;
        const keys = runs.flatMap(({ count, gap }) => range(count, () => (last += gap)));
        const covered = new Set(keys.map((key) => key + (key % 2)).filter((key) => key < 40_000));
        expect(keysOf(await tx.cover('nodes', keys, keys))).toEqual([...covered]);
      });
      await fc.assert(property, { seed: 3, numRuns: 40 });
    });
  });

  it('reads tens of thousands of keys and ranges in one call', async () => {
    await commit(await newStore(), async (tx) => {
      const rows = range(300, (i) => [i * 100 + 99, Buffer.of(i)]);
      await tx.put('nodes', rows);
      const keys = range(40_000);
      expect(await tx.cover('nodes', keys, keys)).toEqual(rows);
      const found = await tx.get('nodes', keys);
      expect(keys.filter((key) => found[key])).toEqual(keysOf(rows));
    });
  });

  it.each([3, 20_000])('finds %i names by hash, and replaces them by hash and node', async (count) => {
    const store = await newStore();
    const names = (cluster) => [...range(count, (i) => [i >> 1, i + 1, cluster]), [LAST_ID, LAST_ID, LAST_ID]];
    await commit(store, (tx) => tx.putNames(Int32Array.from(names(7).flat())));
    await commit(store, (tx) => tx.putNames(Int32Array.from(names(8).flat())));
    await read(store, async (tables) => {
      expect(triplesOf(await tables.names(Int32Array.from([...range(count), LAST_ID])))).toEqual(names(8));
      expect(triplesOf(await tables.namesBetween(0, LAST_ID))).toEqual(names(8));
      expect(triplesOf(await tables.namesBetween(0, 0))).toEqual(names(8).slice(0, 2));
    });
  });

  it.each([0, 200])('lists spellings in UTF-8 byte order, among %i others', async (others) => {
    await commit(await newStore(), async (tx) => {
      const ordered = ['B', 'a', 'a-b', 'ab', 'é', '\uffee', '😀', '😀'.repeat(127)].map((text, i) => [text, i]);
      await tx.putSpellings([...ordered.toReversed(), ...range(others, (i) => [`A${i}`, 100 + i])]);
      expect(await tx.spellings('B', 100)).toEqual(ordered);
      expect(await tx.spellings('a\0', 2)).toEqual(ordered.slice(2, 4));
      await tx.clear('spellings');
      expect(await tx.spellings('', 1)).toEqual([]);
    });
  });

  it('looks up the clusters of hashes, with the epoch', async () => {
    const store = await newStore();
    expect(await store.lookup([5])).toEqual({ epoch: undefined, clusters: [[]] });
    await commit(store, async (tx) => {
      await tx.put('meta', [[EPOCH_KEY, 'now']]);
      await tx.put(
        'clusters',
        range(3, (key) => [key + 1, Buffer.from(`cluster ${key + 1}`)]),
      );
      await tx.putNames(Int32Array.of(5, 1, 1, 5, 2, 2, 6, 3, 0, LAST_ID, 4, 3));
    });
    const { epoch, clusters } = await store.lookup([LAST_ID, 4, 5, 6, LAST_ID]);
    expect(epoch).toBe('now');
    expect(clusters.map((rows) => rows.sort())).toEqual([
      ['cluster 3'],
      [],
      ['cluster 1', 'cluster 2'],
      [],
      ['cluster 3'],
    ]);
  });

  it('joins the rows of a range of clusters, but for a very long one', async () => {
    const store = await newStore();
    const rows = ['one', 'twö', 'x'.repeat(MAX_JOINED_ROW_BYTES), 'four', 'five'];
    await commit(store, (tx) =>
      tx.put(
        'clusters',
        rows.map((text, key) => [key + 1, Buffer.from(text)]),
      ),
    );
    const snapshot = await store.snapshot();
    const between = async (from, to) =>
      Buffer.from(await snapshot.joinedClusters(from, to))
        .toString()
        .split(String.fromCharCode(ROW_END))
        .filter(Boolean)
        .sort();
    expect([await between(2, 4), await between(6, 9)]).toEqual([['four', 'twö'], []]);
    await snapshot.release();
  });

  it('gives each of many concurrent lookups its own answer', async () => {
    const store = await newStore();
    await commit(store, async (tx) => {
      await tx.put(
        'clusters',
        range(3000, (key) => [key + 1, Buffer.from(`cluster ${key}`)]),
      );
      await tx.putNames(Int32Array.from(range(3000, (i) => [i, i, i + 1]).flat()));
    });
    const batches = range(300, (i) => range(i % 50 === 0 ? 2500 : 1 + (i % 3), (j) => i + j));
    const answers = await Promise.all(batches.map((hashes) => store.lookup(hashes)));
    expect(answers.map(({ clusters }) => clusters.join())).toEqual(
      batches.map((hashes) => hashes.map((hash) => `cluster ${hash}`).join()),
    );
  });
});
