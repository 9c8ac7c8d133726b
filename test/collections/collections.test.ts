import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TextPool } from '../../src/collections/text-pool.js';
import { Triples } from '../../src/collections/triples.js';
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
        Triples.of(Int32Array.from(rows.flat()))
          .sort()
          .map((...row) => row),
      ).toEqual(expected);
    }),
    runs,
  );
});

it('numbers each distinct text once, and gives them back in byte order', () => {
  const anyText = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '😀', '\ufeff', 'http://ex.org/'), maxLength: 9 });
  fc.assert(
    fc.property(fc.array(anyText, { maxLength: 400, size: 'max' }), (texts) => {
      const pool = new TextPool();
      const distinct = [...new Set(texts)];
      expect(texts.map((text) => pool.addText(text))).toEqual(texts.map((text) => distinct.indexOf(text)));
      const drained = [...pool.drainSorted(50)].flatMap(({ numbers, texts }) =>
        texts.texts().map((text, i) => [numbers[i], text]),
      );
      expect(drained).toEqual(
        [...distinct.entries()].sort((x, y) => Buffer.compare(Buffer.from(x[1]), Buffer.from(y[1]))),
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
