import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeEachBackend } from '../support/backends.js';
import { ex, linksText, load, membersOf } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';

const wd = (id) => `http://www.wikidata.org/entity/${id}`;
const short = (uri) => uri.replace(/.*\//, '');
const heldIn = async (registry) =>
  (await registry.conflicts({ all: true })).conflicts
    .map(({ subject, object }) => `${short(subject)} ${short(object)}`)
    .sort();
const areSame = async (registry, a, b) => (await registry.explain(a, b)).same;

const COPIED = ':ann rdfs:label "Ann Lee" ; owl:sameAs wd:Q1 . :bo rdfs:label "Bo Ek" ; owl:sameAs wd:Q1 .';
const member = (name, host) => `http://${host}.example/${name}`;
const sameAs = (a, b) => `<${a}> owl:sameAs <${b}> .`;
const clique = (name, hosts = 'abcde') =>
  [...hosts]
    .flatMap((a, at) => [...hosts.slice(at + 1)].map((b) => sameAs(member(name, a), member(name, b))))
    .join(' ');
const BRIDGE = [member('flint', 'a'), member('berlin', 'b')];

describeEachBackend('careful merging', ({ open }) => {
  async function opened(trig, settings = {}) {
    const registry = await open();
    await registry.configure(settings);
    await load(registry, trig);
    return registry;
  }

  it('holds both claims of two records on one identifier, says why, and keeps their other links', async () => {
    const registry = await opened(`${COPIED} :ann owl:sameAs <http://viaf.org/viaf/1> .`);
    expect(await heldIn(registry)).toEqual(['ann Q1', 'bo Q1']);
    const { apart } = await registry.explain(ex('ann'), wd('Q1'));
    expect(apart).toMatchObject({
      chain: [{ held: 'rival-records' }],
      held: [{ reason: 'rival-records', rivals: [ex('ann'), ex('bo')], tied: 2 }],
    });
    expect(apart.reason).toContain(`${ex('ann')} ("Ann Lee") and ${ex('bo')} ("Bo Ek")`);
    expect(await areSame(registry, ex('ann'), 'http://viaf.org/viaf/1')).toBe(true);
  });

  it.each([
    ['names that agree', COPIED.replace('Bo Ek', 'LEE, Ann')],
    ['dashes that are no signs', COPIED.replace('Ann Lee', 'Ann - Lee Ek 1952').replace('Bo Ek', 'Lee-Ek, Ann, 1952-')],
    ['a record with no name', COPIED.replace('rdfs:label "Bo Ek" ;', '')],
    ['two publishers', COPIED.replace(':bo', '<http://other.example/bo>')],
    ['a link between the records', `${COPIED} :ann owl:sameAs :bo .`],
    ['a replacement', `${COPIED} :bo dcterms:isReplacedBy :ann .`],
    ['one record that names two', ':a owl:sameAs wd:Q1, wd:Q2 . wd:Q1 rdfs:label "One" . wd:Q2 rdfs:label "Two" .'],
    [
      'two ids of an authority that duplicates',
      '<http://viaf.org/viaf/1> owl:sameAs :a . <http://viaf.org/viaf/2> owl:sameAs :a .',
    ],
    [
      'terms of two ontologies',
      ['GO_1', 'HP_1'].map((id) => sameAs(`http://purl.obolibrary.org/obo/${id}`, ex('a'))).join(''),
    ],
    ['groups in other namespaces', `${clique('flint')} ${clique('berlin', 'bvwxy')} ${sameAs(...BRIDGE)}`],
  ])('holds nothing for %s', async (_, trig) => expect(await heldIn(await opened(trig))).toEqual([]));

  it.each([
    ['C', 'C++'],
    ['CD4+ CD8- T cell', 'CD4- CD8+ T cell'],
    ['menthol', '(-)-menthol'],
    ['2-methyl-3-pentanol', '3-methyl-2-pentanol'],
  ])('takes %s and %s for two names', async (first, second) => {
    const registry = await opened(COPIED.replace('Ann Lee', first).replace('Bo Ek', second));
    expect(await heldIn(registry)).toEqual(['ann Q1', 'bo Q1']);
    await load(registry, `wd:Q1 rdfs:label "${second}" .`);
    expect(await heldIn(registry)).toEqual(['ann Q1']);
  });

  it.each(['', '-', 'N/A', 'nan'])('takes a shared label "%s" for no name', async (label) => {
    const registry = await opened(`${COPIED} :ann rdfs:label "${label}" . :bo rdfs:label "${label}" .`);
    expect(await heldIn(registry)).toEqual(['ann Q1', 'bo Q1']);
  });

  it('takes no two records for one because they share an alternative name', async () => {
    const shared = `${COPIED} :ann skos:altLabel "The Boss" . :bo skos:altLabel "The Boss" .`;
    expect(await heldIn(await opened(shared))).toEqual(['ann Q1', 'bo Q1']);
    expect(await heldIn(await opened(`${COPIED} :bo skos:altLabel "Ann Lee" .`))).toEqual([]);
  });

  const mention = (name, id) => `[] schema:name "${name}" ; owl:sameAs wd:Q1, <http://viaf.org/viaf/${id}> .`;
  const viafsAreSame = (registry) => areSame(registry, 'http://viaf.org/viaf/1', 'http://viaf.org/viaf/2');

  it.each([
    ['Bo Ek', false],
    ['Bo Lee', false],
    ['A. Lee', true],
    ['Lee, Ann (1952-)', true],
    ['Анн Ли', true],
  ])('weighs blank nodes named Ann Lee and %s that claim one identifier', async (name, same) => {
    expect(await viafsAreSame(await opened(mention('Ann Lee', 1) + mention(name, 2)))).toBe(same);
  });

  it('takes the blank nodes of two sources for records of two publishers', async () => {
    const registry = await opened(mention('Mark Twain', 1));
    await load(registry, mention('Samuel Clemens', 2), { source: 'other' });
    expect(await viafsAreSame(registry)).toBe(true);
  });

  it.each([
    'id/None',
    'id/null/',
    'id/undefined#this',
    'show?id=NaN',
    'terms#None',
    'efo/EFO_nan',
    'p/None.html',
    'show?id=',
    'p/%7Bid%7D',
    'entry/NA',
    'national/person/NA',
    'OMIM:NA',
    'issn/0000-0000',
  ])('joins nothing through the placeholder %s, until it is registered', async (path) => {
    const uri = `http://unknown.example/${path}`;
    const registry = await opened(sameAs(ex('ann'), uri) + sameAs(uri, ex('bo')));
    const { apart } = await registry.explain(ex('ann'), ex('bo'));
    expect(apart.held).toMatchObject(Array(2).fill({ reason: 'bare-namespace' }));
    expect(apart.held[0].remedy).toContain(`register ${uri} as a thing`);
    await registry.register({ uri, kind: 'thing' });
    expect(await areSame(registry, ex('ann'), ex('bo'))).toBe(true);
  });

  it.each([
    ['http://viaf.org/', 'http://viaf.org/'],
    ['https://data.bnf.fr/', 'https://data.bnf.fr/'],
    ['https://musicbrainz.org/', 'https://musicbrainz.org/'],
    ['http://www.wikidata.org/', 'http://www.wikidata.org/'],
    ['http://pleiades.stoa.org/places/#this', 'http://pleiades.stoa.org/places/#this'],
    ['http://dbpedia.org/page/Why_Me?', 'http://dbpedia.org/resource/Why_Me'],
    ['http://dbpedia.org/page/C#', 'http://dbpedia.org/resource/C'],
  ])('does not join a link to %s and one to %s', async (first, second) => {
    const registry = await opened(sameAs(ex('ann'), first) + sameAs(ex('bo'), second));
    expect(await areSame(registry, ex('ann'), ex('bo'))).toBe(false);
  });

  it.each([
    'people/wang_nan',
    'country/NA',
    'ligand/NA',
    'dictionary#NA',
    'iso3166:NA',
    'genes/DNA',
    'id/0000',
    'issn/1234-0000',
    'NASA_',
    'show?id=5&lang=',
    'doc?YWJjZGU=',
  ])('takes %s for an identifier', async (path) => {
    expect(await heldIn(await opened(sameAs(ex('ann'), `http://unknown.example/${path}`)))).toEqual([]);
  });

  it("takes a page with a bare fragment for its thing's, where no name can have that", async () => {
    expect(await areSame(await opened(sameAs(ex('a'), 'https://www.wikidata.org/wiki/Q42#')), ex('a'), wd('Q42'))).toBe(
      true,
    );
  });

  it('links a thing that is really called NaN', async () => {
    const [value, other] = ['http://dbpedia.org/resource/NaN', 'http://yago.example/resource/NaN'];
    const film = sameAs(ex('And_Then_There_Were_None'), wd('Q2'));
    expect(await heldIn(await opened(sameAs(value, other) + sameAs(value, wd('Q1')) + film))).toEqual([]);
  });

  it.each(['foaf.rdf#me', 'profile/card#me', 'index.html#this'])(
    'takes each folder with a %s for a record of one site',
    async (file) => {
      const [ann, bo] = ['ann', 'bo'].map((name) => `http://site.example/people/${name}/${file}`);
      const registry = await opened(COPIED.replace(':ann', `<${ann}>`).replace(':bo', `<${bo}>`));
      expect((await registry.explain(ann, bo)).apart.held[0].reason).toBe('rival-records');
    },
  );

  it('takes minted URIs for records', async () => {
    const registry = await open();
    const uris = [];
    for (const label of ['Ann', 'Bo']) uris.push((await registry.register({ kind: 'thing', label })).uri);
    await load(registry, sameAs(uris[0], wd('Q1')) + sameAs(wd('Q1'), uris[1]));
    expect(await areSame(registry, ...uris)).toBe(false);
  });

  it('follows a change of label alone', async () => {
    const registry = await opened(':ann rdfs:label "Ann" ; owl:sameAs wd:Q1 . :bo owl:sameAs wd:Q1 .');
    const relabel = (label) => load(registry, `:bo rdfs:label "${label}" .`, { source: 'labels', replace: true });
    expect(await relabel('Bo')).toMatchObject({ conflicts: [{ subject: ex('bo'), reason: 'rival-records' }] });
    await relabel('Ann');
    expect(await membersOf(registry, 'ann')).toContain('bo');
    await relabel('Cy');
    await registry.dropSource('labels');
    expect([await heldIn(registry), (await registry.check()).problems]).toEqual([[], []]);
  });

  it('lets a curator settle a tie, and then override the hold that is left', async () => {
    const registry = await opened(COPIED);
    await registry.link(ex('ann'), wd('Q1'));
    expect(await heldIn(registry)).toEqual(['bo Q1']);
    await registry.link(ex('bo'), wd('Q1'));
    expect(await heldIn(registry)).toEqual([]);
  });

  it.each([
    ['one link', sameAs(...BRIDGE), 1],
    [
      'a hub',
      [...'abcde'].flatMap((host) => ['flint', 'berlin'].map((name) => sameAs(ex('hub'), member(name, host)))).join(''),
      10,
    ],
  ])('parts two communities that are joined by %s', async (_, joint, held) => {
    const registry = await opened(`${clique('flint')} ${clique('berlin')} ${joint}`);
    const { conflicts } = await registry.conflicts();
    expect(conflicts).toMatchObject(
      Array(held).fill({ reason: 'rival-communities', cause: expect.stringContaining('5 namespaces') }),
    );
    await load(registry, `${sameAs(member('flint', 'c'), wd('Q1'))} ${sameAs(member('berlin', 'c'), wd('Q2'))}`);
    expect(await registry.resolve(wd('Q1'))).toMatchObject({ size: 6 });
  });

  it('gives a hub to one community once it is declared different from the other', async () => {
    const hub = ['flint', 'berlin'].map((name) => sameAs(ex('hub'), member(name, 'a'))).join('');
    const registry = await opened(`${clique('flint')} ${clique('berlin')} ${hub}`);
    await registry.link(ex('hub'), member('berlin', 'e'), { relation: 'different' });
    expect(await heldIn(registry)).toEqual(['hub berlin']);
  });

  it('merges two communities whole when a curator confirms the link between them', async () => {
    const registry = await opened(`${clique('flint')} ${clique('berlin')} ${sameAs(...BRIDGE)}`);
    expect(await registry.link(...BRIDGE)).toMatchObject({ resolution: { size: 10 } });
  });

  it('leaves only explicit guards under `merging: all`, and previews the change', async () => {
    const registry = await opened(`${COPIED} :x owl:sameAs :y ; owl:differentFrom :y .`, { merging: 'all' });
    expect(await heldIn(registry)).toEqual(['x y']);
    expect(await registry.configure({ merging: 'careful' }, { dryRun: true })).toMatchObject({
      totals: { splits: 1, conflicts: 2 },
    });
  });

  const [FIRST, SECOND] = ['wd:Q1 owl:sameAs :x .', 'wd:Q2 owl:sameAs :x .'];
  it.each([
    ['source priority', { a: FIRST, b: `${SECOND} wd:Q2 rdfs:label "Two" .` }, { sourcePriority: ['a'] }],
    ["a publisher's own word", { a: `${FIRST} wd:Q1 rdfs:label "One" .`, b: SECOND, c: SECOND }],
    ['more sources', { a: FIRST, b: FIRST, c: SECOND }],
    ['a shared neighbour', { a: `${FIRST} ${SECOND} :y owl:sameAs :x, wd:Q1 .` }],
    [
      'an agreeing name',
      { a: FIRST + SECOND, b: ':x rdfs:label "One" . wd:Q1 rdfs:label "One (a number)" . wd:Q2 rdfs:label "Two" .' },
    ],
  ])('keeps the link that has %s', async (_, sources, settings = {}) => {
    const registry = await opened('', settings);
    for (const [source, trig] of Object.entries(sources)) await load(registry, trig, { source });
    expect(new Set(await heldIn(registry))).toEqual(new Set(['Q2 x']));
  });

  it('gives no weaker link what two stronger ones tie for', async () => {
    const registry = await opened(FIRST + SECOND, { sourcePriority: ['test'] });
    await load(registry, 'wd:Q3 owl:sameAs :x .', { source: 'weak' });
    expect(await heldIn(registry)).toEqual(['Q1 x', 'Q2 x', 'Q3 x']);
  });

  it('takes a folder for every source in it', async () => {
    const folder = scratchFolder();
    for (const name of ['good', 'goodish']) {
      mkdirSync(join(folder, name));
      writeFileSync(join(folder, name, 'links.nt'), linksText([[name, 'x']]));
    }
    const registry = await opened(':good owl:differentFrom :goodish .', { sourcePriority: [join(folder, 'good')] });
    await registry.import(folder);
    expect(await heldIn(registry)).toEqual(['goodish x']);
  });

  it('cuts a guard between two groups at their bridge, and not at the branches that it names', async () => {
    const leaves = `${sameAs(ex('f'), member('flint', 'c'))} ${sameAs(ex('b'), member('berlin', 'c'))}`;
    const registry = await opened(`${clique('flint')} ${clique('berlin')} ${sameAs(...BRIDGE)} ${leaves}`, {
      merging: 'all',
    });
    await registry.link(ex('f'), ex('b'), { relation: 'different' });
    expect(await heldIn(registry)).toEqual(['flint berlin']);
  });

  it('treats each OBO ontology as a unique namespace of its own', async () => {
    const obo = 'http://purl.obolibrary.org/obo/';
    const links = ['GO_0000001', 'HP_0000001', 'HP_0000002'].map((id) => sameAs(ex('a'), obo + id));
    expect(await heldIn(await opened(links.join(''), { uniqueNamespaces: [obo] }))).toEqual([
      'a HP_0000001',
      'a HP_0000002',
    ]);
  });

  it('holds the same links through blank nodes, in either order of lines', async () => {
    const lines = [
      ':a owl:sameAs _:x .',
      '_:x owl:sameAs _:y, :c .',
      '_:y owl:sameAs :b .',
      ':a owl:differentFrom :b .',
    ];
    for (const order of [lines, lines.toReversed()]) {
      const registry = await opened(order.join('\n'));
      for (const name of 'abc') expect(await membersOf(registry, name)).toEqual([name]);
      expect(await registry.stats()).toMatchObject({ held: 3 });
    }
  });
});
