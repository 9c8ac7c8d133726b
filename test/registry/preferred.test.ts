import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, linksText, load } from '../support/data.js';

const obo = (id) => `http://purl.obolibrary.org/obo/${id}`;

describeEachBackend('the preferred URI and the label', ({ open }) => {
  const preferredOf = async (registry, uri) => (await registry.resolve(uri)).preferred;

  it.each([null, 'https://museum.example/things/'])('prefers a URI minted in %s to Wikidata', async (mintNamespace) => {
    const registry = await open();
    await registry.configure({ mintNamespace });
    const { uri } = await registry.register({ kind: 'thing' });
    await registry.link('wd:Q42', uri);
    await registry.register({ uri: ex('not-minted'), kind: 'thing' });
    await registry.link('wd:Q42', ex('not-minted'));
    await registry.configure({ mintNamespace: 'https://elsewhere.example/' });
    expect(await preferredOf(registry, 'wd:Q42')).toBe(uri);
    await registry.unregister(uri);
    expect(await preferredOf(registry, uri)).toBe('http://www.wikidata.org/entity/Q42');
  });

  it('prefers the namespace that the mappings are about, whatever the lengths', async () => {
    const registry = await open();
    await load(registry, `<${obo('DOID_9')}> skos:exactMatch <${obo('NCIT_C1')}> .`);
    expect(await preferredOf(registry, obo('NCIT_C1'))).toBe(obo('DOID_9'));
    await load(registry, `<${obo('MONDO_0005148')}> skos:exactMatch <${obo('DOID_9')}> .`, { source: 'mondo' });
    expect(await preferredOf(registry, obo('NCIT_C1'))).toBe(obo('MONDO_0005148'));
    expect((await registry.check()).problems).toEqual([]);
  });

  it('lets an alias choose between spellings, and not between identifiers', async () => {
    const registry = await open();
    await load(
      registry,
      `<${obo('MONDO_1')}> skos:exactMatch <http://u.example/C1> . <http://u.example/C2> a skos:Concept .`,
    );
    await load(registry, '<https://umls.example/id/C2> a skos:Concept .');
    await registry.aliasNamespaces('https://umls.example/id/', ['http://u.example/']);
    expect(await preferredOf(registry, 'http://u.example/C1')).toBe(obo('MONDO_1'));
    expect(await preferredOf(registry, 'http://u.example/C2')).toBe('https://umls.example/id/C2');
  });

  it('prefers the subject of a link between namespaces, where their terms fill whole pages', async () => {
    const registry = await open();
    const ends = [
      ['one/longer', 'two/s', 'one/longer'],
      ['three/inner/', 'three/s', 'three/inner/'],
      ['four/LONGER_', 'four/S_', 'four/LONGER_'],
      ['five/longer', 'five/s', 'five/s'],
    ];
    const pairs = ends.flatMap(([a, b]) => Array.from({ length: 200 }, (_, i) => [a + (100 + i), b + (100 + i)]));
    await registry.import({ name: 'links.nt', text: linksText(pairs) });
    for (const [subject, , preferred] of ends)
      expect(await preferredOf(registry, ex(`${subject}200`))).toBe(ex(`${preferred}200`));
  });

  it('writes a URL with its query as it was asserted', async () => {
    const registry = await open();
    await load(registry, '<http://ex.org/r?z=1&a=2> owl:sameAs :a-much-longer-name . :a-much-longer-name :p "x" .');
    expect(await text(registry.export({ view: 'merged' }))).toContain('<http://ex.org/r?z=1&a=2> <http://ex.org/p>');
  });

  it("takes the preferred member's label, else a live member's, however large the cluster", async () => {
    const registry = await open();
    const names = Array.from({ length: 2500 }, (_, i) => `m${1000 + i}`);
    await registry.import({ name: 'links.nt', text: linksText(names.map((name) => ['z', name])) });
    const labelOf = async () => (await registry.describe(ex('z'), { limit: 1 })).label;
    await load(registry, ':m1000 rdfs:label "Dead" ; owl:deprecated true .');
    expect(await labelOf()).toBe('Dead');
    await load(registry, ':m3499 rdfs:label "Live" .');
    expect(await labelOf()).toBe('Live');
    await load(registry, ':z skos:altLabel "Vorgezogen"@de .');
    expect(await labelOf()).toBe('Vorgezogen');
  });
});
