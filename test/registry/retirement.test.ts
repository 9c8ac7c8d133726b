import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, load } from '../support/data.js';

const obo = (id) => `http://purl.obolibrary.org/obo/${id}`;
const wd = (id) => `http://www.wikidata.org/entity/${id}`;
const REPLACED_BY = `<${obo('IAO_0100001')}>`;
const ALTERNATIVE = '<http://www.geneontology.org/formats/oboInOwl#hasAlternativeId>';
const [OLD, NEW] = [obo('MONDO_0000001'), obo('MONDO_0000002')];

describeEachBackend('retirement', ({ open }) => {
  it('follows no imported replacement that a curator has denied', async () => {
    const registry = await open();
    await load(registry, ':clyde <http://dbpedia.org/ontology/wikiPageRedirects> :duo .');
    const { entry } = await registry.link(ex('clyde'), ex('duo'), { relation: 'different' });
    expect(await registry.resolve(ex('clyde'))).not.toHaveProperty('replacedBy');
    expect((await registry.check()).problems).toEqual([]);
    await registry.undo(entry);
    expect(await registry.resolve(ex('clyde'))).toMatchObject({ replacedBy: ex('duo') });
  });

  it.each([
    `<${OLD}> ${REPLACED_BY} <${NEW}> .`,
    `<${OLD}> ${REPLACED_BY} "MONDO:0000002" .`,
    `<${OLD}> ${REPLACED_BY} "MONDO_0000002"^^xsd:string .`,
    `<${NEW}> ${ALTERNATIVE} "MONDO:0000001" .`,
    `<${NEW}> ${ALTERNATIVE} <${OLD}> .`,
    `<${OLD}> <http://dbpedia.org/ontology/wikiPageRedirects> <${NEW}> .`,
  ])('reads %s, and forgets it with its source', async (statement) => {
    const registry = await open();
    await load(registry, statement);
    expect(await registry.resolve(OLD)).toMatchObject({ found: true, retired: true, replacedBy: NEW });
    expect(await registry.resolve(NEW)).not.toHaveProperty('retired');
    await registry.dropSource('test');
    expect(await registry.stats()).toMatchObject({ uris: 0 });
  });

  it.each(['<http://viaf.org/viaf/None>', '<http://b.example/null>', `<${wd('')}>`, '<>', ':page'])(
    'does not rewrite a thing to %s',
    async (successor) => {
      const registry = await open();
      const types = ':old a foaf:Person . :page a foaf:Document .';
      await load(registry, `${types} :old ${REPLACED_BY} ${successor} .`, { base: 'http://base.example/doc' });
      const table = { text: `id\n${ex('old')}\n`, name: 'a.csv' };
      expect(await text(registry.rewrite(table, { columns: ['id'] }))).toBe(table.text);
    },
  );

  it('takes a namespace for a successor only from a curator, or for another namespace', async () => {
    const registry = await open();
    const [old, own, elements, terms] = [
      ex('id/a'),
      ex('id/'),
      'http://purl.org/dc/elements/1.1/',
      'http://purl.org/dc/terms/',
    ];
    await load(registry, `<${old}> ${REPLACED_BY} <${own}> . <${elements}> ${REPLACED_BY} <${terms}> .`);
    const place = 'http://sws.geonames.org/123/';
    await load(registry, `<${place}> ${REPLACED_BY} <http://sws.geonames.org/None/> .`);
    expect(await registry.resolve(place)).not.toHaveProperty('replacedBy');
    expect(await registry.resolve(elements)).toMatchObject({ replacedBy: terms });
    expect(await registry.resolve(old)).toMatchObject({ retired: true });
    expect(await registry.resolve(old)).not.toHaveProperty('replacedBy');
    expect((await registry.retire(old, { replacedBy: own })).resolution.replacedBy).toBe(own);
  });

  it("reads a CURIE of the subject's own ontology in that ontology's namespace", async () => {
    const registry = await open();
    await load(registry, `<http://www.ebi.ac.uk/efo/EFO_1> ${REPLACED_BY} "EFO:2" .`);
    expect((await registry.resolve('http://www.ebi.ac.uk/efo/EFO_1')).replacedBy).toBe(
      'http://www.ebi.ac.uk/efo/EFO_2',
    );
  });

  it.each([3, 12_000])(
    'rewrites %i rows to the end of a chain, but not a URI that was split or is in a loop',
    async (rows) => {
      const registry = await open();
      await load(
        registry,
        `:a dcterms:isReplacedBy :b . :b dcterms:isReplacedBy :c . :c owl:sameAs wd:Q1 .
      :split dcterms:isReplacedBy :x, :y . :loop dcterms:isReplacedBy :pool . :pool dcterms:isReplacedBy :loop .
      <http://ex.org/r?z=1&a=2> owl:sameAs :a-much-longer-name .`,
      );
      const column = (...uris) => `id\n${`${uris.join('\n')}\n`.repeat(rows / 3)}`;
      const input = { name: 'ids.csv', text: column(...['a', 'split', 'loop', 'a-much-longer-name'].map(ex)) };
      expect(await text(registry.rewrite(input, { columns: ['id'] }))).toBe(
        column(wd('Q1'), ex('split'), ex('loop'), ex('r?z=1&a=2')),
      );
    },
  );

  it('does not pass to the live URI in the merged view or in a rewrite', async () => {
    const registry = await open();
    await load(
      registry,
      ':old owl:sameAs :new ; owl:deprecated true ; dcterms:isReplacedBy :new ; :p 1 . :gone owl:deprecated true .',
    );
    const saidOf = (lines, name) => lines.split('\n').filter((line) => line.startsWith(`<${ex(name)}>`)).length;
    const merged = await text(registry.export({ view: 'merged' }));
    expect(['new', 'gone'].map((name) => saidOf(merged, name))).toEqual([1, 1]);
    const rewritten = await text(registry.rewrite({ name: 'a.nq', text: await text(registry.export()) }));
    expect(['new', 'old'].map((name) => saidOf(rewritten, name))).toEqual([1, 3]);
  });

  it('goes along in a rewrite to another spelling', async () => {
    const registry = await open();
    const statement = '<https://www.wikidata.org/entity/Q1> <http://www.w3.org/2002/07/owl#deprecated> "true" .';
    await load(registry, `${statement} wd:Q1 :p 1 .`);
    expect(await text(registry.rewrite({ name: 'a.nt', text: statement }))).toContain(`<${wd('Q1')}>`);
  });

  it('says that a URI is retired when it has no replacement', async () => {
    const registry = await open();
    await load(registry, ':a owl:deprecated true .');
    const resolution = await registry.resolve(ex('a'));
    expect(resolution.retired).toBe(true);
    expect(resolution).not.toHaveProperty('replacedBy');
  });

  it('takes a link between two Wikidata items for a redirect, unless it is stated both ways', async () => {
    const registry = await open();
    await load(registry, 'wd:Q1 owl:sameAs wd:Q200 .');
    expect(await registry.resolve('wd:Q1')).toMatchObject({
      retired: true,
      replacedBy: wd('Q200'),
      preferred: wd('Q200'),
    });
    await load(registry, 'wd:Q200 owl:sameAs wd:Q1 .', { source: 'closure' });
    for (const item of ['wd:Q1', 'wd:Q200']) expect(await registry.resolve(item)).not.toHaveProperty('retired');
    await registry.dropSource('closure');
    expect((await registry.resolve('wd:Q1')).retired).toBe(true);
  });
});
