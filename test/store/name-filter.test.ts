import { expect, test } from 'vitest';
import { namesOf } from '../../src/registry/terms/names.js';
import { NameFilter } from '../../src/store/layout/name-filter.js';
import { createUriRules } from '../../src/uri/index.js';

const COUNT = 5000;
const rules = createUriRules();
const named = (spell) =>
  namesOf(
    rules,
    Array.from({ length: COUNT }, (_, i) => spell(i + 1)),
  );
const entities = named((id) => `http://www.wikidata.org/entity/Q${id}`);
const strangers = named((id) => `http://example.org/${id}`);

const storing = (hashes) => ({
  namesBetween: async (from, to) =>
    Int32Array.from([...hashes].flatMap((hash) => (hash >= from && hash <= to ? [hash, 64, 1] : []))),
});

test('lets every stored name through, and few others', async () => {
  const filter = await NameFilter.of(storing(entities.hashes), COUNT, COUNT, 2 ** 20);
  expect(filter.sift(entities)).toEqual(entities.hashes);
  expect(filter.sift(strangers).length).toBeLessThan(COUNT / 20);
});

test.each([2 ** 20, 0])("lets through every variant of the write's own names, with %d bytes of room", async (room) => {
  const filter = await NameFilter.of(storing([]), 0, COUNT, room);
  filter.add(entities);
  expect(filter.sift(named((id) => `HTTPS://www.wikidata.org:443/entity/Q${id}`))).toEqual(entities.hashes);
});

test("stops most names that only share a hash with the write's own", async () => {
  const filter = await NameFilter.of(storing([]), 0, COUNT, 2 ** 20);
  filter.add(entities);
  expect(filter.sift({ hashes: entities.hashes, checks: strangers.checks }).length).toBeLessThan(COUNT / 20);
});
