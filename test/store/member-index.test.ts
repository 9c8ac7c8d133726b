import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HashEntries } from '../../src/collections/hash-entries.js';
import { countByte, spanOf } from '../../src/collections/spans.js';
import { CHECKSUM_BYTES } from '../../src/store/checksum.js';
import { ROW_END } from '../../src/store/contract.js';
import { encodeCluster, NO_EXTRAS } from '../../src/store/layout/cluster-record.js';
import { hashOfText, MemberHasher } from '../../src/store/layout/member-index/member-hash.js';
import { readMemberIndex } from '../../src/store/layout/member-index/read-member-index.js';
import { Stems } from '../../src/store/layout/stems.js';

const piece = fc.string({ unit: fc.constantFrom(...'a!/é😀'), maxLength: 12 });

it('hashes a stem and a rest as it does their joined text', () =>
  fc.assert(
    fc.property(piece, piece, (stem, rest) => {
      const hasher = new MemberHasher(new Stems(['', stem]));
      expect(hasher.hash(1, spanOf(`${rest} !\n!`).view, 0)).toBe(hashOfText(spanOf(stem + rest)));
      expect(hasher.end).toBe(Buffer.byteLength(rest));
    }),
    { seed: 1, numRuns: 500 },
  ));

it('finds every entry of a hash, and none of another', () =>
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 })), fc.integer({ min: -5, max: 5 }), (hashes, wanted) => {
      const table = new HashEntries(new Int32Array(HashEntries.lengthFor(hashes.length)));
      table.putAll(Int32Array.from(hashes.flatMap((hash, i) => [hash, i + 1, 0])));
      const first = Int32Array.of(wanted);
      table.findAll(first, 1);
      const found = [];
      for (let slot = first[0]; table.slots[slot + 1] !== 0; slot = table.nextLike(slot))
        found.push(table.slots[slot + 1]);
      expect(found).toEqual(hashes.flatMap((hash, i) => (hash === wanted ? i + 1 : [])));
    }),
    { seed: 1, numRuns: 300 },
  ));

it('counts the spaces of any part of a text', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...' !\u00a0\u0000😀') }), fc.nat(3), (text, from) => {
      const { view, end } = spanOf(text);
      const spaces = [...Buffer.from(text).subarray(from)].filter((byte) => byte === 0x20);
      expect(countByte(view, 0x20, from, end)).toBe(spaces.length);
    }),
    { seed: 1, numRuns: 300 },
  ));

it('finds every row of a read that fills several chunks', async () => {
  const stems = new Stems();
  const uris = Array.from({ length: 300 }, (_, i) => `urn:x:${i}:${'y'.repeat(70_000 + i)}`);
  const rows = uris.map((uri, i) => {
    const member = { ...spanOf(uri), node: i + 1, stem: 0 };
    const outline = { anchor: i + 1, kind: 'thing', size: 1, rank: 0, preferredUri: member };
    return Buffer.concat([
      encodeCluster(outline, [member], NO_EXTRAS, stems),
      Buffer.alloc(CHECKSUM_BYTES + 1, ROW_END),
    ]);
  });
  const tables = { joinedClusters: async () => Buffer.concat(rows) };
  const index = await readMemberIndex(tables, stems, { members: 300, nextKey: 301, maxBytes: 2 ** 30 });
  const found = index.find(uris.map(spanOf), (row, i) => row.summary().preferred === uris[i] && row.node());
  expect(found).toEqual(uris.map((_, i) => i + 1));
});
