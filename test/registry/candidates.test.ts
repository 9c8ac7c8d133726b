import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, load } from '../support/data.js';

const OTHER = '@prefix o: <http://other.org/> . @prefix t: <http://third.org/> .';
const last = (uri) => uri.replace(/\/$/, '').split('/').at(-1);
const shown = ({ candidates }) =>
  candidates.map(({ subject, object, reasons }) =>
    [[subject, object].map(last).sort().join('='), ...reasons.map(({ code }) => code)].join(' '),
  );

describeEachBackend('candidates', ({ open }) => {
  async function registryWith(trig) {
    const registry = await open();
    await load(registry, OTHER + trig);
    return registry;
  }

  it('take no placeholder for evidence, nor names with other signs', async () => {
    const both = (said) => `:a ${said} . o:b ${said} .`;
    const registry = await registryWith(`${both('skos:closeMatch <http://viaf.org/viaf/None>')}
      ${both('foaf:mbox_sha1sum "da39a3ee5e6b4b0d3255bfef95601890afd80709"')}
      :c rdfs:label "CD4+ T cell" . o:d rdfs:label "CD4- T cell" .`);
    expect(shown(await registry.candidates())).toEqual([]);
  });

  it('are proposed for one article, whichever way each is tied to it', async () => {
    const article = '<https://en.wikipedia.org/wiki/Douglas_Adams>';
    const registry = await registryWith(
      `:a owl:sameAs ${article} . ${article} schema:about wd:Q42 . o:b foaf:page ${article} .`,
    );
    expect(shown(await registry.candidates())).toEqual(['Q42=a page']);
  });

  it('are proposed for each kind of evidence, and merge nothing', async () => {
    const registry = await registryWith(`
      :a1 rdfs:label "Anne Brontë" . o:a2 rdfs:label "Bronte, Anne" .
      :b1 rdfs:label "Constantius Chlorus" . o:b2 skos:prefLabel "Constantius Clorus" .
      :c1 rdfs:label "Douglas Adams" . o:c2 rdfs:label "Adams, Douglas, 1952-2001" .
      :d1 foaf:homepage <http://d.example/> . o:d2 foaf:homepage <https://www.d.example> .
      :e1 foaf:mbox <mailto:E@ex.org> . o:e2 schema:email "e@ex.org" .
      :f1 skos:closeMatch t:f3 . o:f2 skos:closeMatch t:f3 .
      <http://g.example/g> :p 1 . <https://www.g.example/g/> :p 1 .
      :h1 rdfs:label "Jan de Vries" . o:h2 rdfs:label "Jan DeVries" .`);
    expect(shown(await registry.candidates()).sort()).toEqual([
      'a1=a2 same-name',
      'b1=b2 near-name',
      'c1=c2 near-name',
      'd.example=www.d.example similar-uri',
      'd1=d2 homepage',
      'e1=e2 mailbox',
      'f1=f2 close-match',
      'f1=f3 close-match',
      'f2=f3 close-match',
      'g=g similar-uri',
      'h1=h2 same-name',
    ]);
    expect((await registry.stats()).clusters).toBe(0);
  });

  it('leave out what is linked, guarded, held, retired, or told apart', async () => {
    const pair = (name, more) => `:${name} rdfs:label "${name}" . o:${name} rdfs:label "${name}" . ${more}`;
    const registry = await registryWith(`
      ${pair('linked', ':linked owl:sameAs o:linked .')}
      ${pair('guarded', ':guarded owl:sameAs t:x . t:x owl:differentFrom o:guarded .')}
      ${pair('listed', '[] a owl:AllDifferent ; owl:members (:listed o:listed) .')}
      ${pair('typed', ':typed a foaf:Person . o:typed a schema:City .')}
      ${pair('page', ':page a foaf:Document .')}
      ${pair('retired', ':retired owl:deprecated true .')}
      ${pair('broader', ':broader skos:broadMatch o:broader .')}
      ${pair('member', 'o:member :memberOf :member .')} ${pair('doubted', '')} ${pair('kept', ':kept a foaf:Person . o:kept a schema:Person ; rdfs:seeAlso :kept .')}
      <http://unique.org/1> rdfs:label "Unique" . <http://unique.org/2> rdfs:label "Unique" .
      :p2 rdfs:label "Ptolemy II" ; schema:email "n/a" . o:p3 rdfs:label "Ptolemy III" ; schema:email "n/a" .`);
    await registry.configure({ uniqueNamespaces: ['http://unique.org/'] });
    await registry.import({
      text: `subject,object,confidence\n${ex('doubted')},http://other.org/doubted,0.1`,
      name: 'weak.csv',
    });
    expect(shown(await registry.candidates())).toEqual(['kept=kept same-name']);
  });

  it("take an authority's page for its thing", async () => {
    const page = (n, more) =>
      `:r${n} rdfs:label "Name ${n}" ${more} . <https://www.wikidata.org/wiki/Q${n}> rdfs:label "Name ${n}" .`;
    const registry = await registryWith(
      page(1, '') +
        page(2, '; owl:sameAs wd:Q2') +
        page(3, '; owl:differentFrom <https://www.wikidata.org/wiki/Q3>') +
        page(4, '; owl:differentFrom wd:Q4'),
    );
    const { candidates } = await registry.candidates();
    expect(candidates.map(({ subject, object }) => [subject, object].sort())).toEqual([
      [ex('r1'), 'http://www.wikidata.org/entity/Q1'],
    ]);
  });

  it('rank more evidence first, and say what speaks against', async () => {
    const registry = await registryWith(`
      :a1 rdfs:label "Ada" ; foaf:mbox <mailto:a@x.org> . o:a2 rdfs:label "Ada" ; foaf:mbox <mailto:a@x.org> .
      :b1 rdfs:label "Bob" . o:b2 rdfs:label "Bob" . :c1 rdfs:label "Cyril" . :c2 rdfs:label "Cyril" .
      :d1 rdfs:label "Delos" ; a t:Mint . o:d2 rdfs:label "Delos" ; a t:Hoard .`);
    expect(shown(await registry.candidates())).toEqual([
      'a1=a2 same-name mailbox',
      'b1=b2 same-name',
      'c1=c2 same-name same-namespace',
      'd1=d2 same-name types-differ',
    ]);
    for (const namespace of ['http://other.org/', 'http://other.org/a']) {
      expect((await registry.candidates({ namespace })).total).toBe(namespace.endsWith('a') ? 1 : 3);
    }
    await expect(registry.candidates({ namespace: 'nowhere' })).rejects.toThrow(/namespace/);
  });

  it('are paged by a cursor and keys that outlast decisions and imports', async () => {
    const data = Array.from(
      { length: 7 },
      (_, i) => `:r${i} rdfs:label "Name ${i}" . o:r${i} rdfs:label "Name ${i}" .`,
    );
    const registry = await registryWith(data.join(''));
    const keys = (page) => page.candidates.map(({ key }) => key);
    const all = keys(await registry.candidates());
    const first = await registry.candidates({ limit: 3 });
    const [accepted, refused] = first.candidates;
    expect(accepted.sides).toMatchObject([{ preferred: accepted.subject, size: 1, label: /Name/ }, { size: 1 }]);
    await registry.link(accepted.subject, accepted.object);
    await registry.link(refused.subject, refused.object, { relation: 'different' });
    await load(registry, OTHER + data.toReversed().join(''), { replace: true });
    const rest = await registry.candidates({ cursor: first.next });
    expect([...keys(first), ...keys(rest)]).toEqual(all);
    expect([all.length, rest.total, rest.next]).toEqual([7, 5, undefined]);
  });

  it('come from no name or homepage that a crowd shares', async () => {
    const crowd = Array.from({ length: 2000 }, (_, i) => `:r${i} rdfs:label "Untitled" ; foaf:homepage o:home .`);
    expect((await (await registryWith(crowd.join(''))).candidates()).total).toBe(0);
  });
});
