import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { describeEachBackend } from '../support/backends.js';

const PREFIXES = `@prefix : <http://ex.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix wd: <http://www.wikidata.org/entity/> .`;

const load = (registry, turtle, options = {}) =>
  registry.import({ text: PREFIXES + turtle, name: 'data.ttl' }, { source: 'data', ...options });
const many = (count, statement) => Array.from({ length: count }, (_, i) => statement(i)).join('\n');
const names = async (registry, text, options) =>
  (await registry.search(text, options)).map(({ uri }) => uri.split('/').at(-1));

async function emptyRegistry() {
  const registry = await openRegistry(':memory:');
  onTestFinished(() => registry.close());
  return registry;
}

describe('search by label', () => {
  let registry;
  beforeAll(async () => {
    registry = await openRegistry(':memory:');
    await load(
      registry,
      `:adams rdfs:label "Douglas Adams"@en, "Дуглас Адамс"@ru, "ダグラス・アダムズ"@ja ; owl:sameAs wd:Q42 .
      wd:Q42 rdfs:label "Douglas Noël Adams" .
      :john rdfs:label "John Adams" . :adam rdfs:label "Adam" . :zurich rdfs:label "Zurich", "Zürich" .
      :athens rdfs:label "Αθήνα" . :cairo rdfs:label "القاهرة" . :tokyo rdfs:label "東京都" . :seoul rdfs:label "서울특별시" .
      :long rdfs:label "Internationalisation" . :longer rdfs:label "Internationalization" .
      :lodz rdfs:label "Łódź Straße", "Οδυσσέας", "ガス" .
      :note rdfs:comment "Adams" . [] rdfs:label "Adams" .`,
    );
  });
  afterAll(() => registry.close());

  it.each([
    ['douglas ADAMS', ['adams']],
    ['adams, doug', ['adams']],
    ['noel', ['Q42']],
    ['adam', ['adam', 'john', 'adams']],
    ['ZU\u0308RICH', ['zurich']],
    ['дуглас', ['adams']],
    ['アダムズ', ['adams']],
    ['ΑΘΗΝΑ', ['athens']],
    ['القاه', ['cairo']],
    ['東京', ['tokyo']],
    ['서울', ['seoul']],
    ['internationaliz', ['longer']],
    ['京都', ['tokyo']],
    ['lodz strasse', ['lodz']],
    ['ΟΔΥΣ', ['lodz']],
    ['カス', []],
    ['ams', []],
    ['Duoglas Adams', ['adams', 'john']],
    ['Zyrich', ['zurich']],
    ['Zürich (Switzerland)', ['zurich']],
    ['Дуглас Адомс', ['adams']],
    ['%_*', []],
  ])('%s finds %j', async (text, expected) => expect(await names(registry, text)).toEqual(expected));

  it('gives the cluster, and the label that is closest to the text', async () => {
    const { id, preferred } = await registry.resolve('wd:Q42');
    expect(await registry.search('Douglas Adams')).toEqual([
      {
        uri: 'http://ex.org/adams',
        uriId: expect.any(String),
        id,
        preferred,
        size: 2,
        kind: 'thing',
        label: 'Douglas Adams',
        score: 1,
      },
    ]);
    for (const label of ['Zurich', 'Zürich']) expect(await registry.search(label)).toMatchObject([{ label }]);
  });

  it('lists near names beside exact ones only on request', async () => {
    expect(await names(registry, 'Internationalization')).toEqual(['longer']);
    expect(await names(registry, 'Internationalization', { near: true })).toEqual(['longer', 'long']);
    expect(await names(registry, 'Zyrich', { near: false })).toEqual([]);
  });

  it.each(['', '  ', 'a\0', 'a'.repeat(2001)])('refuses text that is no search (%#)', (text) =>
    expect(registry.search(text)).rejects.toMatchObject({ code: 'invalid-argument' }),
  );

  it('forgets a label when its last statement goes', async () => {
    const registry = await emptyRegistry();
    await load(registry, ':a rdfs:label "Shared", "Own" .', { source: 'one' });
    await load(registry, ':b rdfs:label "Shared" . :a rdfs:comment "Own" .', { source: 'two' });
    await registry.dropSource('one');
    expect([await names(registry, 'shared'), await names(registry, 'own')]).toEqual([['b'], []]);
    await load(registry, ':b rdfs:label "Renamed" .', { source: 'two', replace: true });
    expect([await names(registry, 'shared'), await names(registry, 'renamed')]).toEqual([[], ['b']]);
  });

  it('finds an exact label among thousands that share its word or its text', async () => {
    const registry = await emptyRegistry();
    const people = many(3000, (i) => `:p${i} :country "France" ; rdfs:label "A ${i} of France" .`);
    await load(registry, `${people} :zz rdfs:label "France" .`);
    expect(await names(registry, 'france', { limit: 1 })).toEqual(['zz']);
    expect(await names(registry, 'frnace', { limit: 1 })).toEqual(['zz']);
    expect(await names(registry, 'france 2999')).toEqual(['p2999']);
    expect(await names(registry, 'france', { limit: 50 })).toHaveLength(50);
  });
});

describeEachBackend('search by a near name', ({ open }) => {
  it('finds a misspelt word past the first rows of a common start', async () => {
    const registry = await open();
    await load(
      registry,
      `${many(1000, (i) => `:p${i} rdfs:label "Constans ${i}" .`)} :c rdfs:label "Constantius Chlorus" .`,
    );
    expect(await names(registry, 'Konstantius Clorus', { limit: 1 })).toEqual(['c']);
    expect(await names(registry, 'Cnostans 999', { limit: 1 })).toEqual(['p999']);
  });
});

// A large import keeps its URIs as a sorted run, and a small one in an index.
describe.each([1000, 12_000])('search by the start of a URI among %i', (count) => {
  let registry;
  beforeAll(async () => {
    registry = await openRegistry(':memory:');
    const [kept, dropped] = [many(count, (i) => `wd:Q${i + 1} :p :Zürich .`), many(count, (i) => `:old${i} :p 1 .`)];
    await load(registry, kept);
    await load(registry, `${dropped} :oldest :p 1 .`, { source: 'dropped' });
    await load(registry, ':oldest :p 1 . :predicate :p 1 .');
    await registry.dropSource('dropped');
    await registry.register({ uri: 'http://www.wikidata.org/entity/Q99999999', kind: 'thing', label: 'Late' });
  });
  afterAll(() => registry.close());

  it.each(['wd:Q999', 'http://www.wikidata.org/entity/Q999', 'HTTPS://wikidata.org/entity/Q999'])(
    '%s finds the URI itself first, then the longer ones',
    async (text) => {
      const longer = count > 9999 ? Array.from({ length: 10 }, (_, i) => `Q999${i}`) : [];
      expect(await names(registry, text)).toEqual(['Q999', ...longer, 'Q99999999']);
    },
  );

  it('labels what it finds, and keeps to the limit', async () => {
    expect(await registry.search('wd:Q999999')).toMatchObject([{ label: 'Late' }]);
    expect(await names(registry, 'wd:', { limit: 7 })).toHaveLength(7);
  });

  it.each([
    ['http://ex.org/old', ['oldest']],
    ['http://ex.org/p', ['predicate']],
    ['http://ex.org/Zü', ['Zürich']],
    ['http://ex.org/Z%C3%BC', ['Zürich']],
    ['http://ex.org/none', []],
  ])('%s finds %j, and no URI that is out of use', async (text, expected) =>
    expect(await names(registry, text)).toEqual(expected),
  );
});

it.each([
  ['محمد', ':x rdfs:label "مُحَمَّد" .', 'x'],
  ['שלום', ':x rdfs:label "שָׁלוֹם" .', 'x'],
  ['wikipedia', ':x rdfs:label "Wiki\\u00ADpedia" .', 'x'],
  ['see http://a.example/', ':x rdfs:label "see http://a.example/" .', 'x'],
  ['http://ex.org/Kö', '<http://ex.org/K%C3%B6ln> owl:sameAs :x .', 'K%C3%B6ln'],
])('finds %s in %s', async (text, turtle, name) => {
  const registry = await emptyRegistry();
  await load(registry, turtle);
  expect(await names(registry, text, { near: false })).toEqual([name]);
});
