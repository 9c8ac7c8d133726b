import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TextList } from '../../src/collections/text-list.js';
import { Tuples } from '../../src/collections/tuples.js';
import { FIRST_TERM, TermPages } from '../../src/store/layout/term-pages.js';
import { TupleSet } from '../../src/store/layout/tuple-set.js';
import { commit, range, storeAt } from './stores.js';
import { MAX_VARINT_BYTES, RowReader, RowWriter } from '../../src/store/layout/row-bytes.js';

it('adds and removes runs of triples, short and long, as a Set does', async () => {
  const run = fc.record({
    adding: fc.boolean(),
    from: fc.nat(50_000),
    stride: fc.constantFrom(1, 2, 7),
    count: fc.constantFrom(1, 300, 70_000),
  });
  // A thousand neighbours share a block's key.
  const tripleOf = (n) => (n < 40_000 ? [Math.floor(n / 1000), 5, n] : [n, n % 3, n]);
  await commit(await storeAt(':memory:'), (tx) => {
    const [set, model] = [new TupleSet(tx, 'implied'), new Set()];
    const property = fc.asyncProperty(run, async ({ adding, from, stride, count }) => {
      const numbers = range(count, (i) => from + i * stride);
      const triples = new Tuples();
      for (const n of numbers) triples.push(...tripleOf(n));
      const effective = await set[adding ? 'add' : 'remove'](tx, triples);
      expect(effective.column(2).join()).toBe(numbers.filter((n) => model.has(n) !== adding).join());
      for (const n of numbers) model[adding ? 'add' : 'delete'](n);
      const stored = new Tuples();
      for await (const batch of set.between()) stored.append(batch);
      expect(stored.column(2).join()).toBe(Int32Array.from(model).sort().join());
    });
    return fc.assert(property, { seed: 3, numRuns: 25, endOnFailure: true });
  });
});

it('reads back numbers of every length, and their differences', () => {
  const values = Int32Array.from(
    range(32).flatMap((bits) => [2 ** bits - 1, 2 ** bits, -(2 ** bits), -(2 ** bits) - 1]),
  );
  const writer = new RowWriter();
  writer.begin(values.length * 2 * MAX_VARINT_BYTES);
  for (const value of values) writer.varint(value);
  writer.differences(values, 0, values.length, 3);
  const reader = new RowReader(writer.finish());
  expect(values.map(() => reader.varint())).toEqual(values);
  const sums = new Int32Array(values.length + 5);
  expect(sums.subarray(0, reader.sums(sums, 3))).toEqual(values);
  expect(() => reader.varint()).toThrow('cut short');
});

it('gives back the text of terms, however they fall on pages', async () => {
  const anyText = fc.oneof(
    { arbitrary: fc.string({ unit: fc.constantFrom('é', 'è', '😀', 'http://ex.org/') }), weight: 200 },
    { arbitrary: fc.constant('long '.repeat(20_000)), weight: 1 },
  );
  await commit(await storeAt(':memory:'), async (tx) => {
    const stored = [];
    for (const texts of fc.sample(fc.array(anyText, { maxLength: 150, size: 'max' }), { seed: 4, numRuns: 20 })) {
      const terms = new TermPages(tx, FIRST_TERM + stored.length);
      if (stored.length > 0) await terms.load([terms.nextId - 1]);
      await terms.append(tx, TextList.of(texts.sort()), Int32Array.from(texts.keys()));
      stored.push(...texts);
    }
    const terms = new TermPages(tx, FIRST_TERM + stored.length);
    const ids = Int32Array.from(stored, (_, i) => FIRST_TERM + i);
    await terms.load(ids);
    expect(terms.list(ids).texts()).toEqual(stored);
  });
});

it.each([
  ['past its end', 20],
  ['negative', 3],
])('reports a row as damaged if a length in it is %s', (_what, length) => {
  expect(() => new RowReader(Uint8Array.of(length, 0, 0)).span()).toThrow('cut short');
});
