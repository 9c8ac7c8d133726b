import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEFAULT_PREFIXES, createPrefixMap } from '../../src/uri/index.js';

const { expand, compact } = createPrefixMap({
  ...DEFAULT_PREFIXES,
  obo: 'http://purl.obolibrary.org/obo/',
  GEO: 'http://e.org/geo/',
  ex: 'http://e.org/lower/',
  EX: 'http://e.org/upper/',
});

it.each([
  ['WD:Q42', 'http://www.wikidata.org/entity/Q42'],
  ['go:0005816', 'http://purl.obolibrary.org/obo/GO_0005816'],
  ['dbr:Category:A', 'http://dbpedia.org/resource/Category:A'],
  ['ex:a', 'http://e.org/lower/a'],
  ['EX:a', 'http://e.org/upper/a'],
])('expands %s', (curie, uri) => expect(expand(curie)).toBe(uri));

it.each(['GEO:1,2', 'wd://host/', 'http://e.org/', 'unknown:1', 'constructor:1', 'wd'])('leaves %s', (value) => {
  expect(expand(value)).toBe(value);
});

it.each([
  ['http://purl.obolibrary.org/obo/GO_1', 'GO:1'],
  ['http://purl.obolibrary.org/obo/HP_1', 'obo:HP_1'],
  ['http://e.org/geo/1', undefined],
  ['http://e.org/lower///a', undefined],
  ['http://schema.org/', undefined],
])('compacts %s to %s', (uri, curie) => expect(compact(uri)).toBe(curie));

it('compacts by the longest namespace, as a scan would', () => {
  const text = fc.stringMatching(/^[ab]{1,5}$/);
  const agreesWithScan = fc.property(fc.uniqueArray(text), text, (namespaces, uri) => {
    const map = createPrefixMap(Object.fromEntries(namespaces.map((namespace) => [namespace, namespace])));
    const longest = namespaces
      .filter((namespace) => uri.startsWith(namespace) && uri !== namespace)
      .sort()
      .at(-1);
    expect(map.compact(uri)).toBe(longest && `${longest}:${uri.slice(longest.length)}`);
  });
  fc.assert(agreesWithScan, { seed: 1, numRuns: 500 });
});
