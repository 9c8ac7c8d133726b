import { expect, it, onTestFinished } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { ex, load } from '../support/data.js';

const ORCID = '<https://orcid.org/0000-0002-1825-0097>';
const ROR = '<https://ror.org/02mhbdp94>';
const DOI = '<https://doi.org/10.1000/182>';
const ISBN = '<urn:isbn:9780306406157>';
const BOOK = '<http://purl.org/ontology/bibo/Book>';
const short = (uri) => uri.replace(/.*[/:]/, '');

async function opened(trig, options) {
  const registry = await openRegistry(':memory:');
  onTestFinished(() => registry.close());
  await load(registry, trig, options);
  return registry;
}
const heldIn = async (registry) =>
  (await registry.conflicts({ all: true })).conflicts
    .map(({ subject, object }) => `${short(subject)} ${short(object)}`)
    .sort();
const sizeOf = async (registry, name) => (await registry.resolve(ex(name))).size;

it.each([
  ['a book', ':a a foaf:Person ; owl:sameAs wd:Q1 . :b a schema:Book ; owl:sameAs wd:Q1 .', ['a Q1', 'b Q1']],
  [
    'an agent that is a firm',
    ':a a foaf:Person, foaf:Agent ; owl:sameAs :b . :b a foaf:Organization, foaf:Agent .',
    ['a b'],
  ],
  [
    'a place, by Wikidata',
    ':a a schema:City ; owl:sameAs wd:Q1 . wd:Q1 <http://www.wikidata.org/prop/direct/P31> wd:Q5 .',
    ['a Q1'],
  ],
  ['a ROR id', `:a a foaf:Person ; owl:sameAs wd:Q1, ${ORCID}, ${ROR} .`, ['a 02mhbdp94']],
  ['a place', ':a a schema:Person ; skos:exactMatch <https://sws.geonames.org/1/> .', ['a ']],
  ['a paper, by rules alone', `${ORCID} owl:sameAs ${DOI} .`, ['0000-0002-1825-0097 182']],
  [
    'an outnumbered book',
    ':a a foaf:Person ; owl:sameAs wd:Q1 . :c a foaf:Person ; owl:sameAs wd:Q1 . :b a schema:Book ; owl:sameAs wd:Q1 .',
    ['b Q1'],
  ],
])('keeps a person from %s', async (_, trig, held) => {
  const registry = await opened(trig);
  expect(await heldIn(registry)).toEqual(held);
  await registry.configure({ merging: 'all' });
  expect(await heldIn(registry)).toEqual([]);
});

it.each([
  ['a solo musician', ':a a foaf:Person ; owl:sameAs :b . :b a schema:MusicGroup, schema:Organization .'],
  ['a site owner who is typed as both', `:a a schema:Person, schema:Organization ; owl:sameAs ${ORCID} .`],
  ['a concept', ':a a foaf:Person ; skos:exactMatch :b . :b a skos:Concept .'],
  ['a newspaper and its company', `:a a schema:Periodical ; owl:sameAs ${ROR} .`],
  [
    'a hub with a stray type',
    `:a a foaf:Person ; owl:sameAs wd:Q1 . ${ORCID} owl:sameAs wd:Q1 . <http://b.example/a> a foaf:Person ; owl:sameAs wd:Q1 . wd:Q1 a schema:Place .`,
  ],
  ['a retired URI', ':a a foaf:Person ; owl:sameAs :b . :b a schema:Place ; owl:deprecated true .'],
])('holds no link of %s', async (_, trig) => expect(await heldIn(await opened(trig))).toEqual([]));

it('follows a type that comes and goes, and says why', async () => {
  const registry = await opened(`:a owl:sameAs ${ROR} .`);
  await load(registry, ':a a foaf:Person .', { source: 'types' });
  expect((await registry.conflicts()).conflicts).toMatchObject([
    {
      reason: 'rival-types',
      cause: expect.stringMatching(/person \(foaf:Person in types\), .*94, which is not \(ror identifies only org/),
    },
  ]);
  await registry.dropSource('types');
  expect(await sizeOf(registry, 'a')).toBe(2);
});

it('lets a curator join the two, each with its own identifiers', async () => {
  const trig = `:a a foaf:Person ; owl:sameAs ${ORCID}, :b . :b a foaf:Organization ; owl:sameAs ${ROR} .`;
  const [linked, answered] = [await opened(trig), await opened(trig)];
  await linked.link(ex('a'), ex('b'));
  await answered.answer((await answered.queue()).items[0].id, 'same');
  expect([await sizeOf(linked, 'a'), await sizeOf(answered, 'a')]).toEqual([4, 4]);
});

it.each([
  [':a a schema:Product ; schema:sameAs :b . :b a schema:Brand .', 1],
  [':a a schema:Event ; schema:sameAs :b . :b a schema:Place .', 1],
  [`:a a schema:Organization ; schema:sameAs ${ORCID} .`, 1],
  [':a a schema:NewsArticle ; schema:about wd:Q1 ; schema:sameAs wd:Q1 .', 1],
  [`:a a schema:Chapter ; schema:sameAs ${ISBN} .`, 1],
  [':a a schema:Chapter ; schema:sameAs :b . :b a schema:Book .', 1],
  [`:a a schema:Chapter ; schema:sameAs ${DOI} .`, 2],
  [':a a schema:ScholarlyArticle ; schema:sameAs wd:Q1 .', 2],
  [`:a a schema:ScholarlyArticle ; schema:sameAs ${DOI} . ${DOI} a schema:CreativeWork .`, 2],
  [`:a a schema:Report ; schema:sameAs ${ISBN} .`, 2],
  [`:a a schema:Book ; schema:sameAs wd:Q1, ${ISBN} .`, 3],
  [`:a a schema:Museum ; schema:sameAs ${ROR} .`, 2],
])('reads the schema:sameAs of %s as a cluster of %i', async (trig, size) => {
  const registry = await opened(trig);
  expect([await sizeOf(registry, 'a'), await heldIn(registry)]).toEqual([size, []]);
});

it.each([
  [`${BOOK}, foaf:Document`, 'thing'],
  [`${BOOK}, foaf:Document, schema:WebPage`, 'ambiguous'],
  [`${BOOK}, foaf:Document, foaf:Person`, 'ambiguous'],
])('takes a %s to be: %s', async (types, kind) => {
  expect(await (await opened(`:a a ${types} .`)).resolve(ex('a'))).toMatchObject({ kind });
});

it.each([
  ['foaf:givenName "Bo" ; foaf:familyName "Lee"', ['a Q1', 'b Q1']],
  ['foaf:givenName "Anna" ; foaf:familyName "Lee"', ['a Q1', 'b Q1']],
  ['foaf:givenName "L." ; foaf:familyName "Lee"', ['a Q1', 'b Q1']],
  ['foaf:name "Bo Lee"', ['a Q1', 'b Q1']],
  ['foaf:name "Lee, Ann"', []],
  ['foaf:familyName "Lee"', []],
  ['foaf:name "Ann Marie Lee"', []],
  ['foaf:givenName "A." ; foaf:familyName "Lee" ; schema:alternateName "annie"', []],
])('compares a name in parts with %s', async (name, held) => {
  const trig = `:a schema:givenName "Ann" ; schema:familyName "Lee" ; owl:sameAs wd:Q1 . :b ${name} ; owl:sameAs wd:Q1 .`;
  for (const identityOnly of [false, true]) expect(await heldIn(await opened(trig, { identityOnly }))).toEqual(held);
});

it("keeps a curator's word about one pair from releasing a link further off", async () => {
  const registry = await opened(`:a a foaf:Person ; owl:sameAs :b . :b a schema:Place ; owl:sameAs :c .
    :c a schema:Place ; owl:sameAs :d . :d a schema:Place ; owl:sameAs wd:Q8 . :p a foaf:Person ; owl:sameAs wd:Q8 .`);
  await registry.link(ex('a'), ex('b'));
  expect([await sizeOf(registry, 'a'), await sizeOf(registry, 'p')]).toEqual([4, 1]);
});

it('explains a schema:sameAs that is no link', async () => {
  const registry = await opened(':a a schema:Product ; schema:sameAs :b . :b a schema:Brand .');
  expect((await registry.explain(ex('b'), ex('a'))).apart.reason).toContain(
    `${ex('a')} has ${ex('b')} as its schema:sameAs`,
  );
});

it.each([
  [':a owl:sameAs <https://twitter.com/bbc> .', 'document-link'],
  [':a owl:sameAs <https://doi.org/10.5281/zenodo.XXXXXXX> .', 'bare-namespace'],
  [':a owl:sameAs wd:Q1, wd:Q2 . wd:Q1 <http://www.wikidata.org/prop/direct/P1889> wd:Q2 .', 'guard'],
])('holds %s', async (trig, reason) => {
  const registry = await opened(trig);
  expect([await sizeOf(registry, 'a'), (await registry.conflicts()).conflicts[0].reason]).toEqual([1, reason]);
});
