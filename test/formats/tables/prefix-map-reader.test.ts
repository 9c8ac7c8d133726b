import { expect, it } from 'vitest';
import { readPrefixMap } from '../../../src/formats/tables/prefix-map-reader.js';
import { runReader } from '../run-reader.js';

const GO = 'http://purl.obolibrary.org/obo/GO_';
const read = (input, options = {}) => runReader(readPrefixMap, input, { name: 'p.json', options });
const readJson = (json, options) => read(JSON.stringify(json), options);

it('reads a plain map, and rejects an entry that is no prefix', async () => {
  expect(await read(`\uFEFF${JSON.stringify({ GO: ` ${GO}`, bad: 'GARD', 'a:b': GO })}`)).toMatchObject({
    prefixes: { GO },
    rejected: [{ text: '"bad": "GARD"' }, { reason: expect.stringContaining('colon') }],
  });
});

it('takes the prefixes of a context, and not its other terms', async () => {
  const { prefixes, notices } = await readJson({
    '@context': [
      { '@vocab': 'http://v.org/', obo: 'http://purl.obolibrary.org/obo/', name: 'http://schema.org/name' },
      { GO: 'obo:GO_', q: { '@id': 'http://q.org/Q', '@prefix': true }, knows: { '@id': 'http://k.org/' } },
    ],
  });
  expect(prefixes).toEqual({ obo: 'http://purl.obolibrary.org/obo/', GO, q: 'http://q.org/Q' });
  expect(notices).toEqual(['p.json: passed over terms that are not prefixes: 2.']);
});

it('reads a remote context only when it is given', async () => {
  const json = { '@context': 'http://ex.org/context' };
  await expect(readJson(json)).rejects.toThrow('http://ex.org/context is remote');
  const contexts = { 'http://ex.org/context': { '@context': { GO } } };
  expect((await readJson(json, { contexts })).prefixes).toEqual({ GO });
});

it('takes prefix synonyms from an extended map, and no URI synonyms', async () => {
  const record = { prefix: 'GO', prefix_synonyms: ['gobp'], uri_prefix: GO, uri_prefix_synonyms: ['http://page.org/'] };
  const { prefixes, statements } = await readJson([record]);
  expect({ prefixes, statements }).toEqual({ prefixes: { GO, gobp: GO }, statements: [] });
});

it.each([
  ['{\n"a": "http://a.org/",\n}', /line 3.*not valid JSON/],
  ['{"a": "http://a.o', /not valid JSON/],
  ['{"name": "Ada"}', /no prefix map/],
  ['3', /no prefix map/],
])('refuses %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
