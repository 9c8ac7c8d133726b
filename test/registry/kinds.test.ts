import { describe, expect, it } from 'vitest';
import { newSqliteLocation, openForTest } from '../support/backends.js';
import { ex, load, membersOf } from '../support/data.js';

const PREFIXES = `@prefix crm: <http://www.cidoc-crm.org/cidoc-crm/> . @prefix gndo: <http://d-nb.info/standards/elementset/gnd#> .`;
const DOI = '<https://doi.org/10.1234/paper>';

async function registryOf(turtle, settings) {
  const registry = await openForTest(await newSqliteLocation());
  if (settings) await registry.configure(settings);
  await load(registry, `${PREFIXES} ${turtle}`);
  return registry;
}

const kindsOf = async (registry, names) => (await registry.resolveMany(names.map(ex))).map(({ kind }) => kind);

describe('types', () => {
  it('give a kind through the classes above them', async () => {
    const types = {
      'schema:QAPage': 'document',
      '<https://schema.org/MedicalWebPage>': 'document',
      'schema:Museum': 'thing',
      'schema:Bakery': 'thing',
      'schema:NewsArticle': 'thing',
      'schema:CreativeWork': 'unknown',
      'crm:E21_Person': 'thing',
      '<http://erlangen-crm.org/current/E22_Man-Made_Object>': 'thing',
      'crm:E31_Document': 'unknown',
      'gndo:RoyalOrMemberOfARoyalHouse': 'thing',
    };
    const names = Object.keys(types).map((_, i) => `n${i}`);
    const registry = await registryOf(
      Object.keys(types)
        .map((type, i) => `:n${i} a ${type} .`)
        .join('\n'),
    );
    expect(await kindsOf(registry, names)).toEqual(Object.values(types));
  });

  it('follow the nearest class that is listed', async () => {
    const registry = await registryOf(':a a schema:Bakery . :b a schema:Museum .', ({ documentTypes }) => ({
      documentTypes: [...documentTypes, 'schema:FoodEstablishment'],
    }));
    expect(await kindsOf(registry, ['a', 'b'])).toEqual(['document', 'thing']);
  });

  it("come with the GND's and CIDOC-CRM's names", async () => {
    const registry = await registryOf(`
      :a gndo:variantNameForTheFamily "Fuggeri" ; gndo:preferredNameForTheFamily "Fugger" . :b crm:P102_has_title "Night Watch" .`);
    const labels = await Promise.all(['a', 'b'].map(async (name) => (await registry.describe(ex(name))).label));
    expect(labels).toEqual(['Fugger', 'Night Watch']);
  });
});

it('foaf:focus joins two things without merging them', async () => {
  const registry = await registryOf(':heading foaf:focus :person .');
  expect(await kindsOf(registry, ['heading', 'person'])).toEqual(['thing', 'thing']);
  expect(await membersOf(registry, 'person')).toEqual(['person']);
});

describe('works', () => {
  it('are things though they have a topic, unless something else makes them documents', async () => {
    const registry = await registryOf(`
      :book a schema:Book ; foaf:primaryTopic :ada ; owl:sameAs :edition .
      :article a schema:Article ; schema:mainEntity :ada ; schema:sameAs :ada .
      :post a schema:Article, schema:WebPage .
      [] a schema:Article ; schema:mainEntity :ada ; schema:url :page .`);
    expect(await kindsOf(registry, ['book', 'article', 'post', 'page'])).toEqual([
      'thing',
      'thing',
      'document',
      'document',
    ]);
    expect(await membersOf(registry, 'book')).toEqual(['book', 'edition']);
    expect(await membersOf(registry, 'ada')).toEqual(['ada']);
    expect((await registry.conflicts()).total).toBe(0);
  });

  it('do not make their authors one through schema:sameAs', async () => {
    const registry = await registryOf(`
      :ada a schema:Person ; schema:sameAs ${DOI}, :paper . :bob a schema:Person ; schema:sameAs ${DOI}, :paper .
      :paper a schema:ScholarlyArticle ; schema:sameAs ${DOI} .
      :funder a schema:Organization ; schema:sameAs <https://doi.org/10.13039/100000001> .`);
    expect(await membersOf(registry, 'ada')).toEqual(['ada']);
    expect(await membersOf(registry, 'paper')).toEqual(['paper', DOI.slice(1, -1)]);
    expect(await membersOf(registry, 'funder')).toHaveLength(2);
  });

  it('and employers are no persons through schema:sameAs, though a musician may be a group', async () => {
    const registry = await registryOf(`
      :ada a schema:Person ; schema:sameAs :firm, :town, :singer, :agent . :bob a foaf:Person ; schema:sameAs :firm .
      :town a schema:City . :singer a schema:MusicGroup . :agent a foaf:Agent . :firm foaf:page :site .`);
    expect(await membersOf(registry, 'bob')).toContain('ada');
    await load(registry, ':firm a schema:Corporation ; schema:sameAs :shop . :shop a schema:Place .');
    expect(await membersOf(registry, 'ada')).toEqual(['ada', 'agent', 'singer']);
    expect(await membersOf(registry, 'firm')).toEqual(['firm', 'shop']);
    expect((await registry.check()).problems).toEqual([]);
  });

  it('part from their authors when the type comes later, and join again when it goes', async () => {
    const registry = await registryOf(':ada a schema:Person ; schema:sameAs :paper . :paper foaf:page :landing .');
    expect(await membersOf(registry, 'ada')).toEqual(['ada', 'paper']);
    await load(registry, ':paper a schema:Thesis .', { source: 'types' });
    expect(await membersOf(registry, 'ada')).toEqual(['ada']);
    await registry.dropSource('types');
    expect(await membersOf(registry, 'ada')).toEqual(['ada', 'paper']);
    expect((await registry.check()).problems).toEqual([]);
  });
});
