import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareText, remembering } from '../../src/collections/maps.js';
import { compareSpans, findByte, textOf } from '../../src/collections/spans.js';
import { PAGE_SIZE, SparseInts } from '../../src/collections/sparse-ints.js';
import { Spill } from '../../src/collections/spill.js';
import { TextList } from '../../src/collections/text-list.js';
import { TextPool } from '../../src/collections/text-pool.js';
import { Tuples } from '../../src/collections/tuples.js';
import { idOfTerm, termOfId } from '../../src/identity/ids.js';

const runs = { seed: 7, numRuns: 60 };
const anyId = fc.oneof(fc.nat(5), fc.nat(5000), fc.nat());

it('sorts triples and drops repeats', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(anyId, anyId, anyId), { maxLength: 600, size: 'max' }), (rows) => {
      const expected = [...new Map(rows.map((row) => [row.join(), row])).values()].sort(
        (x, y) => x[0] - y[0] || x[1] - y[1] || x[2] - y[2],
      );
      expect(
        Tuples.of(Int32Array.from(rows.flat()))
          .sort()
          .map((...row) => row),
      ).toEqual(expected);
    }),
    runs,
  );
});

it('numbers each distinct text once, and gives back in byte order those that are not done', () => {
  const anyText = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '😀', '\ufeff', 'http://ex.org/'), maxLength: 9 });
  fc.assert(
    fc.property(fc.array(anyText, { maxLength: 400, size: 'max' }), (texts) => {
      const pool = new TextPool();
      const distinct = [...new Set(texts)];
      expect(texts.map((text) => pool.addText(text))).toEqual(texts.map((text) => distinct.indexOf(text)));
      const done = Int32Array.from(distinct, (_, number) => Number(number % 7 === 3));
      const drained = [...pool.drainSorted(50, done)].flatMap(({ numbers, texts }) =>
        texts.texts().map((text, i) => [numbers[i], text]),
      );
      expect(drained).toEqual(
        [...distinct.entries()]
          .filter(([number]) => !done[number])
          .sort((x, y) => Buffer.compare(Buffer.from(x[1]), Buffer.from(y[1]))),
      );
    }),
    runs,
  );
});

it('turns each term into an id of its own', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1 }), (term) => termOfId(idOfTerm(term)) === term),
    runs,
  );
  expect(['', 'zzzzzzz', 'not an!'].map(termOfId)).toEqual([undefined, undefined, undefined]);
});

const anyUri = fc.string({
  unit: fc.constantFrom('a', ' ', 'é', '😀', '\ufeff', '\ue000', 'http://ex.org/'),
  maxLength: 6,
});

it('compares and searches text as bytes just as it does as strings', () => {
  fc.assert(
    fc.property(anyUri, anyUri, (a, b) => {
      const list = TextList.of([a, b]);
      expect(Math.sign(compareSpans(list.span(0), list.span(1)))).toBe(compareText(a, b));
      const { view, start, end } = list.span(1);
      expect(textOf({ view, start, end: findByte(view, 0x20, start, end) })).toBe(b.split(' ')[0]);
    }),
    { ...runs, numRuns: 1000 },
  );
});

it('maps sparse, dense and uniform keys as a Map does', () => {
  const pageOf = (value, step) => new Int32Array(PAGE_SIZE).map((_, i) => value + i * step);
  const step = fc.record({
    action: fc.constantFrom('set', 'set', 'setPages', 'setPages', 'expect'),
    key: fc.oneof(fc.nat(200), fc.nat(40_000), fc.nat(1e8)),
    pages: fc.constantFrom(1, 2, 300),
    value: fc.nat(2),
    slope: fc.nat(1),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const [ints, model] = [new SparseInts(), new Map()];
      for (const { action, key, pages, value, slope } of steps) {
        if (action === 'expect') ints.expect(50_000, key);
        else if (action === 'set') {
          ints.set(key, value);
          model.set(key, value);
        } else {
          for (let first = key & -PAGE_SIZE, left = pages; left-- > 0; first += PAGE_SIZE) {
            ints.setPage(first, pageOf(value, slope));
            pageOf(value, slope).forEach((one, i) => model.set(first + i, one));
          }
        }
      }
      const keys = [...model.keys()].flatMap((key) => [key, key + PAGE_SIZE]);
      expect(keys.filter((key) => ints.get(key) !== (model.get(key) ?? 0))).toEqual([]);
    }),
    runs,
  );
});

it('gives back each pile of a spill in order, though blocks are read ahead', async () => {
  // So many piles make the blocks small.
  const spill = new Spill(10_000);
  const counts = [0, 1, 20_000, 3000];
  for (let row = 0; row < Math.max(...counts); row++)
    counts.forEach((count, pile) => row < count && spill.addTuple(pile, row, pile, 0));
  for (const [pile, count] of counts.entries()) {
    const rows = await spill.allTuples(pile);
    expect([rows.length, spill.recordCount(pile)]).toEqual([count, count]);
    expect(rows.map((row, own) => (own === pile ? row : -1))).toEqual([...Array(count).keys()]);
  }
  spill.close();
});

it('remembers a few results, undefined too, and none for a long text', () => {
  const asked = [];
  const lengthOf = remembering(2, (text) => (asked.push(text), text.length || undefined));
  const long = 'x'.repeat(1000);
  const texts = [long, long, '', 'a', '', 'a', 'bb', 'a'];
  expect(texts.map(lengthOf)).toEqual([1000, 1000, undefined, 1, undefined, 1, 2, 1]);
  expect(asked).toEqual([long, long, '', 'a', 'bb', 'a']);
});
