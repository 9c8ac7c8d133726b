import { describe, expect, it } from 'vitest';
import { NAMESPACES, OWL } from '../../src/common/vocabulary.js';
import { folderOf } from '../formats/read-inputs.js';
import { newSqliteLocation, openForTest } from '../support/backends.js';
import { ex, load, membersOf } from '../support/data.js';

const open = async () => openForTest(await newSqliteLocation());

describe('an import', () => {
  it('gives one notice for each predicate that did not link', async () => {
    const registry = await open();
    const data = `:a owl:sameAs "http://ex.org/b", "c" ; owl:equivalentClass :c, :d ; <https://linked.art/ns/terms/equivalent> :e .`;
    expect((await load(registry, data)).notices).toEqual([
      expect.stringMatching(/2 statements of owl:sameAs with a literal, such as "/),
      expect.stringMatching(/2 statements of owl:equivalentClass.*config add linkPredicates 'owl:equivalentClass'/),
      expect.stringMatching(/1 statement of https:\/\/linked.art/),
    ]);
    await registry.configure({ linkPredicates: ['owl:equivalentClass', 'https://linked.art/ns/terms/equivalent'] });
    expect((await load(registry, data)).notices).toEqual([]);
  });

  it('counts a schema:sameAs among the links only where it is one', async () => {
    const report = await load(
      await open(),
      `:a a schema:Person ; schema:sameAs wd:Q1, <https://www.wikidata.org/wiki/Q1>, <https://en.wikipedia.org/wiki/A>, :profile .`,
    );
    expect(report).toMatchObject({ links: 2, held: 0 });
  });

  it.each([
    ['ttl', `<a> <${OWL.sameAs}> <> . <b> <${OWL.sameAs}> <> . <c> <${OWL.sameAs}> <${ex('')}> .`],
    [
      'rdf',
      `<rdf:RDF xmlns:rdf="${NAMESPACES.rdf}" xmlns:owl="${NAMESPACES.owl}">${Object.entries({
        a: '',
        b: '',
        c: ex(''),
      })
        .map(
          ([name, object]) =>
            `<rdf:Description rdf:about="${name}"><owl:sameAs rdf:resource="${object}"/></rdf:Description>`,
        )
        .join('')}</rdf:RDF>`,
    ],
    [
      'jsonld',
      JSON.stringify({
        '@context': { same: { '@id': OWL.sameAs, '@type': '@id' } },
        '@graph': [
          { '@id': 'a', same: '', [ex('note')]: '' },
          { '@id': 'b', [OWL.sameAs]: [{ '@id': '' }] },
          { '@id': 'c', same: ex('') },
        ],
      }),
    ],
  ])('holds the links whose object is empty, in .%s', async (format, text) => {
    const registry = await open();
    const report = await registry.import({ text }, { format, base: ex('') });
    expect(report).toMatchObject({
      links: 3,
      held: 2,
      rejected: 0,
      notices: [expect.stringMatching(/2 links with an empty IRI/)],
    });
    expect(await membersOf(registry, 'a')).toEqual(['a']);
    expect(await membersOf(registry, 'c')).toEqual(['', 'c']);
    const objects = (await registry.match().toArray()).map(({ object }) => object.value);
    expect(objects.filter((value) => value !== '' && value !== ex(''))).toEqual([]);
  });

  it.each([
    ['ttl', (name) => `</#me> <${OWL.sameAs}> <${ex(name)}> .`],
    ['trig', (name) => `@prefix me: </#> . me:me <${OWL.sameAs}> <${ex(name)}> .`],
    ['turtle', (name) => `BASE </> <#me> <${OWL.sameAs}> <${ex(name)}> .`],
    ['jsonld', (name) => JSON.stringify({ '@id': ex(name), [OWL.sameAs]: { '@id': '/#me' }, [ex('path')]: '/x' })],
    [
      'json',
      (name) => JSON.stringify({ '@context': { '@base': '/' }, '@id': '#me', [OWL.sameAs]: { '@id': ex(name) } }),
    ],
    [
      'owl',
      (name) =>
        `<rdf:Description xmlns:rdf="${NAMESPACES.rdf}" xmlns:owl="${NAMESPACES.owl}" xml:base="/" rdf:ID="me"><owl:sameAs rdf:resource="${ex(name)}"/></rdf:Description>`,
    ],
    [
      'rdf',
      (name) =>
        `<rdf:Description xmlns:rdf="${NAMESPACES.rdf}" xmlns:owl="${NAMESPACES.owl}" rdf:about="/#me"><owl:sameAs rdf:resource="${ex(name)}"/></rdf:Description>`,
    ],
  ])('holds the links of a path from the root, unless it has a site, in .%s', async (extension, pageOf) => {
    const folder = folderOf({ [`a.${extension}`]: pageOf('a'), [`b.${extension}`]: pageOf('b') });
    const registry = await open();
    expect(await registry.import(folder)).toMatchObject({
      held: 2,
      notices: [expect.stringMatching(/2 links.*--base/)],
    });
    expect(await membersOf(registry, 'a')).toEqual(['a']);
    const texts = (await registry.match().toArray()).flatMap(({ subject, object }) => [subject.value, object.value]);
    expect(texts.filter((text) => ![ex('a'), ex('b'), 'file:///#me', '/x'].includes(text))).toEqual([]);
    expect(await registry.import(folder, { base: ex(''), replace: true })).toMatchObject({ held: 0, notices: [] });
    expect(await membersOf(registry, 'a')).toContain('b');
  });
});

describe('prefixes', () => {
  const prefixMap = (content) => ({ text: JSON.stringify(content), name: 'prefixes.json' });

  it('clash only where no rule joins the two namespaces', async () => {
    const registry = await open();
    await registry.import(
      prefixMap({ mesh: 'https://meshb.nlm.nih.gov/record/ui?ui=', omim: 'http://omim.org/entry/' }),
    );
    const other = { MESH: 'http://identifiers.org/mesh/', orcid: 'http://orcid.org/', OMIM: 'https://omim.org/MIM:' };
    expect((await registry.import(prefixMap(other))).prefixClashes.map(({ prefix }) => prefix)).toEqual(['OMIM']);
  });

  it('that are synonyms lead where the known one does', async () => {
    const registry = await open();
    await registry.import(prefixMap({ OMIM: 'http://omim.org/entry/', ORPHA: 'http://orpha.example/', ego: ex('') }));
    await registry.import(
      prefixMap([
        { prefix: 'omim', prefix_synonyms: ['MIM'], uri_prefix: 'https://omim.org/MIM:' },
        {
          prefix: 'ordo',
          prefix_synonyms: ['ORPHA'],
          uri_prefix: 'http://ordo.example/',
          uri_prefix_synonyms: ['http://orpha.example/'],
        },
        { prefix: 'gene', prefix_synonyms: ['ego'], uri_prefix: 'http://gene.example/' },
      ]),
    );
    expect((await registry.config()).prefixes).toMatchObject({
      MIM: 'http://omim.org/entry/',
      ordo: 'http://orpha.example/',
      gene: 'http://gene.example/',
    });
  });
});
