import { describe, expect, it } from 'vitest';
import { load } from '../support/data.js';
import { ex, startRouter } from './support.js';

const Q42 = 'http://www.wikidata.org/entity/Q42';
const VIAF = 'http://viaf.org/viaf/113230702';
const DATA = `@prefix : <http://ex.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
  <${Q42}> owl:sameAs :adams, <${VIAF}>, <https://viaf.org/viaf/113230702> ; foaf:homepage :home .
  :adams rdfs:label "Douglas Adams" ; :born 1952 . :home rdfs:label "Home of Douglas Adams" .
  :smith1 rdfs:label "John Smith" ; :born 1900 ; :knows :adams . :smith2 rdfs:label "john smith" ; :born 1950 ; :knows :c .
  :c rdfs:label "C++" . :script rdfs:label "<script>alert(1)</script>" .`;

async function start(...settings) {
  const started = await startRouter(...settings);
  const { registry, reader } = started;
  await registry.import({ text: DATA, name: 'data.ttl' });
  const post = (name, value) =>
    reader
      .post('/reconcile')
      .type('form')
      .send({ [name]: JSON.stringify(value) });
  return { ...started, post, id: (await registry.resolve(Q42)).uriId };
}

const shown = ({ result }) => result.map((one) => one.description.split('/').at(-1) + (one.match ? '*' : '')).join(' ');

describe('the manifest', () => {
  it('names services that answer, under the path that the router has', async () => {
    const { url, reader, id } = await start({}, { mount: '/ids' });
    const { body } = await reader.get('/ids/reconcile').expect(200);
    expect(body).toMatchObject({
      versions: ['0.2'],
      identifierSpace: `${url}/ids/id/`,
      schemaSpace: expect.any(String),
    });
    const services = [...Object.values(body.suggest), body.extend.propose_properties];
    const pages = [body.view, body.preview].map((page) => page.url.replace('{{id}}', id));
    for (const address of [
      ...services.map((one) => `${one.service_url}${one.service_path}?prefix=d&type=`),
      ...pages,
    ]) {
      expect((await fetch(address)).status, address).toBe(200);
    }
  });

  it('is never a script, and is open to other origins only on request', async () => {
    const asked = async (options) =>
      (await start(options)).reader.get('/reconcile?callback=steal').set('Origin', 'http://127.0.0.1:3333');
    const [closed, open] = [await asked({}), await asked({ cors: ['http://127.0.0.1:3333'] })];
    expect([closed.type, closed.text[0]]).toEqual(['application/json', '{']);
    expect([closed, open].map(({ headers }) => headers['access-control-allow-origin'])).toEqual([
      undefined,
      'http://127.0.0.1:3333',
    ]);
  });
});

describe('a query batch', () => {
  it('is answered by GET and by POST, with no token', async () => {
    const { reader, post, id } = await start({ readOnly: true });
    const queries = { q0: { query: 'wd:Q42' }, q1: { query: 'nobody', limit: 3, type_strict: 'should' } };
    const candidate = { id, name: 'Douglas Adams', description: Q42, score: 100, match: true };
    const expected = { q0: { result: [{ ...candidate, type: [{ id: 'thing', name: 'Thing' }] }] }, q1: { result: [] } };
    await post('queries', queries).expect(200, expected);
    await reader
      .get('/reconcile')
      .query({ queries: JSON.stringify(queries) })
      .expect(200, expected);
  });

  it('matches only what is certain', async () => {
    const { post, id } = await start();
    const given = (pid, v) => ({ properties: [{ pid, v }] });
    // A star marks a match.
    const cases = [
      [{ query: ' HTTPS://viaf.org/viaf/113230702 ' }, 'Q42*'],
      [{ query: 'douglas  adams' }, 'Q42* home'],
      [{ query: 'Douglas Adams', type: 'document' }, 'home'],
      [{ query: 'Douglas Adams', type: ['http://ex.org/Painter'] }, 'Q42 home'],
      [{ query: 'Douglas', limit: 1 }, 'Q42'],
      [{ query: id }, 'Q42'],
      [{ query: 'wd:Q4' }, ''],
      [{ query: 'https://www.wikidata.org/wiki/Q42' }, 'Q42'],
      [{ query: ex('home') }, 'home* Q42'],
      [{ query: ex('home'), type: 'thing' }, 'Q42'],
      [{ query: 'C' }, 'c'],
      [{ query: 'C++' }, 'c*'],
      [{ query: 'John Smith' }, 'smith1 smith2'],
      [{ query: 'John Smith', limit: 1 }, 'smith1'],
      [{ query: 'John Smith', ...given(ex('born'), 1950) }, 'smith2* smith1'],
      [{ query: 'John Smith', ...given(ex('born'), [1, '2']) }, 'smith1 smith2'],
      [{ query: 'John Smith', ...given(ex('knows'), { id, name: 'Douglas Adams' }) }, 'smith1* smith2'],
      [given('equivalents:viaf', 'viaf:113230702'), 'Q42*'],
      [{ query: 'wd:Q42', ...given('equivalents', ex('c')) }, 'c Q42'],
      ...['', 'http://ex.org/%zz', 'http://me:secret@ex.org/', 'x'.repeat(3000), '\0', '\ud800'].map((query) => [
        { query },
        '',
      ]),
    ];
    const { body } = await post('queries', { ...cases.map(([query]) => query) }).expect(200);
    expect(cases.map(([query], i) => [query, shown(body[i])])).toEqual(cases);
  });

  it('takes no placeholder, other order or other volume for certain, and compares dates as far as both go', async () => {
    const { post, registry } = await start();
    const title = (volume) => `${'Report of the committee '.repeat(7)}volume ${volume}`;
    await load(
      registry,
      `:vo1 rdfs:label "Di Vo" ; :born "1950" . :vo2 rdfs:label "Di Vo" ; :born "1960-01-01T00:00:00Z" .
      :ada rdfs:label "Ada Byron" . :other owl:sameAs <http://viaf.org/viaf/None> . :report rdfs:label "${title(1)}" .
      :tom1 rdfs:label "Brown, Tom" . :tom2 rdfs:label "Brown, Tom, 1801-1870" . :lee rdfs:label "Lee, Ann Marie" .
      :depth rdfs:label "Depth -5 m" .`,
    );
    const cases = [
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '1950-03-04' }] }, 'vo1'],
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '1950.0' }] }, 'vo1'],
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '1960-01-01' }] }, 'vo2'],
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '1960-01-02' }] }, undefined],
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '1960-01-01 00:00:00+00:00' }] }, 'vo2'],
      [{ query: 'Di Vo', properties: [{ pid: ex('born'), v: '01950' }] }, undefined],
      [{ query: 'Douglas Adams', properties: [{ pid: ex('born'), v: '#N/A' }] }, 'Q42'],
      [{ query: 'Ada Byron', properties: [{ pid: 'viaf', v: 'None' }] }, 'ada'],
      [{ query: title(1) }, 'report'],
      [{ query: 'Ann Marie Lee' }, 'lee'],
      ...['http://viaf.org/viaf/None', title(2), 'Tom Brown', 'Marie Ann Lee', 'Depth 5 m'].map((query) => [
        { query },
        undefined,
      ]),
    ];
    const { body } = await post('queries', { ...cases.map(([query]) => query) }).expect(200);
    expect(cases.map(([query], i) => [query, /(\w+)\*/.exec(shown(body[i]))?.[1]])).toEqual(cases);
  });

  it('finds near names, honours types, and raises what a property confirms', async () => {
    const { post, registry } = await start();
    await load(
      registry,
      `:chlorus rdfs:label "Constantius Chlorus" . :second rdfs:label "Constantius II" .
      :augustus rdfs:label "Augustus" . :rome rdfs:label "Rome" . :emperor rdfs:label "Roman Emperor" .
      :engineer rdfs:label "Douglas Adams" . :anne rdfs:label "Anne Brontë" ; schema:alternateName "Acton Bell" .
      :city rdfs:label "Paris" ; a schema:City . :louvre rdfs:label "Louvre" ; a schema:Museum . :hero rdfs:label "Paris" ; a :Prince, :Archer .
      :Prince rdfs:subClassOf foaf:Person, "no class" . :untyped rdfs:label "Hotel Paris" .
      :hiera rdfs:label "Hierapolis" . :hiero rdfs:label "Hieropolis" .
      :old rdfs:label "Byzantion" ; dcterms:isReplacedBy :new . :new :p 1 .
      :york rdfs:label "New York" . :state rdfs:label "New York (state)" .
      :book rdfs:label "Guide" ; :by wd:Q42 ; :date "1979-10-12" . :anon rdfs:label "Guide" .`,
    );
    const given = (query, pid, v) => ({ query, properties: [{ pid, v }], limit: 1 });
    const cases = [
      [{ query: 'Constantius Clorus', limit: 1 }, 'chlorus'],
      [{ query: 'Augustus, Emperor of Rome', limit: 1 }, 'augustus'],
      [{ query: 'Constantius 2', limit: 1 }, 'second'],
      [{ query: 'Bronte, Anne' }, 'anne*'],
      [{ query: 'Hierapolis' }, 'hiera hiero'],
      [{ query: ex('old') }, 'new*'],
      [{ query: 'Byzantion' }, 'new*'],
      [{ query: 'Romé', limit: 1 }, 'rome'],
      [{ query: 'Louvre', type: 'schema:CivicStructure', type_strict: 'any' }, 'louvre*'],
      [{ query: 'New York' }, 'york state'],
      [{ query: 'Bronte Anne' }, 'anne'],
      [{ query: 'Acton Bell' }, 'anne*'],
      [{ query: 'Paris', type: 'schema:Person', type_strict: 'any' }, 'hero*'],
      [{ query: 'Paris', type: 'schema:Place' }, 'city* untyped'],
      [{ query: 'Paris', type: 'schema:Place', type_strict: 'should' }, 'city* untyped hero'],
      [{ query: 'Paris', type: [ex('Archer'), 'schema:City'], type_strict: 'any' }, 'city hero'],
      [{ query: 'Paris', type: [ex('Archer'), 'schema:City'], type_strict: 'all' }, ''],
      [{ query: 'Paris', type: [ex('Archer'), ex('Prince')], type_strict: 'all' }, 'hero*'],
      ...['equivalents:wikidata', 'equivalents:wd', 'wikidata', 'equivalents', 'owl:sameAs'].flatMap((pid) =>
        ['Q42', { id: 'Q42', name: 'D. N. Adams' }].map((v) => [given('Douglas Adams', pid, v), 'Q42*']),
      ),
      [given('', 'equivalents:viaf', 113230702), 'Q42*'],
      ...[{ id: 'Q42' }, '113230702', 'Douglas Adams'].map((v) => [given('Guide', ex('by'), v), 'book']),
      [given('Guide', ex('date'), 1979), 'book'],
      [given('Guide', ex('date'), 1980), 'anon*'],
      ...['', '\ud800', 'http://ex.org/%zz', 'x:'].flatMap((odd) => [
        [given('Anne Brontë', odd, odd), 'anne*'],
        [given('Anne Brontë', 'viaf', odd), 'anne*'],
        [{ query: 'Anne Brontë', type: [odd, 'thing'] }, 'anne*'],
      ]),
      [given('Anne Brontë', 'P569', 1820), 'anne*'],
    ];
    const { body } = await post('queries', { ...cases.map(([query]) => query) }).expect(200);
    expect(cases.map(([query], i) => [query, shown(body[i])])).toEqual(cases);
  });

  it("takes the title of an authority's page for a name of its thing, however many pages have it", async () => {
    const { registry, post } = await start();
    const sitelinks = [...'abcdef'].flatMap((first) =>
      [...'abcdef'].map((second) => `<https://${first}${second}.wikipedia.org/wiki/Tea>`),
    );
    await load(
      registry,
      `<https://www.wikidata.org/wiki/Q64> rdfs:label "Berlin" . :berlin owl:sameAs wd:Q64 . :rh rdfs:label "Rh-" .
      ${sitelinks.map((page) => `${page} rdfs:label "Tea" ; <http://schema.org/about> wd:Q6097 .`).join(' ')}`,
    );
    const { body } = await post('queries', {
      berlin: { query: 'Berlin' },
      tea: { query: 'Tea' },
      page: { query: 'Berlin', type: 'document' },
      unsigned: { query: 'Rh' },
    });
    expect(body.berlin.result).toMatchObject([{ name: 'Berlin', description: Q42.replace('42', '64'), match: true }]);
    expect(body.page.result).toMatchObject([{ description: 'https://www.wikidata.org/wiki/Q64', match: true }]);
    expect([body.tea, body.unsigned].map(shown)).toEqual(['Q6097*', 'rh']);
  });

  it('gives the id of the member that matched, which stays with it when a wrong merge is undone', async () => {
    const { post, registry } = await start();
    await load(registry, ':mary rdfs:label "Mary Shelley" . :percy rdfs:label "Percy Shelley" .');
    await registry.link(ex('mary'), ex('percy'));
    const queries = ['Mary Shelley', 'Percy Shelley', ex('mary'), ex('percy')].map((query) => ({ query }));
    const { body } = await post('queries', { ...queries });
    await registry.unlink(ex('mary'), ex('percy'));
    const named = await Promise.all(queries.map((_, i) => registry.resolveId(body[i].result[0].id)));
    expect(named.map(({ preferred }) => preferred)).toEqual(['mary', 'percy', 'mary', 'percy'].map(ex));
  });

  it('is refused when it is malformed or too large', async () => {
    const { post, reader } = await start();
    const malformed = [
      [],
      null,
      { q: 'text' },
      { q: {} },
      { q: { query: 'a', limit: 0 } },
      { q: { properties: [{ v: 1 }] } },
    ];
    for (const queries of malformed) await post('queries', queries).expect(400);
    await reader.get('/reconcile?queries={').expect(400);
    await reader.post('/reconcile').send({ queries: {} }).expect(415);
    const { batchSize } = (await reader.get('/reconcile')).body;
    await post('queries', { ...Array(batchSize).fill({ query: 'wd:Q42' }) }).expect(200);
    await post('queries', { ...Array(batchSize + 1).fill({ query: 'wd:Q42' }) }).expect(413);
  });
});

describe('data extension', () => {
  it('adds equivalents, those of one authority or namespace, and other values', async () => {
    const { post, id } = await start();
    const values = {
      preferred: [Q42],
      equivalents: [ex('adams'), VIAF, Q42, 'https://viaf.org/viaf/113230702'],
      'equivalents:viaf': [VIAF],
      'equivalents:gnd': [],
      'equivalents:wd': [Q42],
      'equivalents:http://ex.org/': [ex('adams')],
      documents: [ex('home')],
      label: ['Douglas Adams'],
      kind: ['thing'],
      [ex('born')]: ['1952'],
    };
    const row = (cells) => Object.fromEntries(Object.entries(values).map(([name, all]) => [name, cells(all)]));
    const properties = Object.keys(values).map((id) => ({ id }));
    const { body } = await post('extend', { ids: [id, 'viaf:113230702', 'unknown'], properties }).expect(200);
    const full = row((all) => all.map((str) => ({ str })));
    expect(body.rows).toEqual({ [id]: full, 'viaf:113230702': full, unknown: row(() => []) });
    expect(body.meta).toEqual(properties.map(({ id }) => ({ id, name: expect.any(String) })));
    await post('extend', { ids: [id], properties: [{ id: 'equivalents:nothing' }] }).expect(400);
  });

  it('follows an id into a later merge, through a cluster of several pages, up to the limit set', async () => {
    const { post, registry } = await start();
    const { id } = await registry.resolve(ex('c'));
    const links = Array.from(
      { length: 1500 },
      (_, i) => `<${ex('c')}> <http://www.w3.org/2002/07/owl#sameAs> <${ex(i)}> .\n`,
    );
    await registry.import({ text: links.join(''), name: 'links.nt' });
    const count = async (settings) =>
      (await post('extend', { ids: [id], properties: [{ id: 'equivalents', settings }] })).body.rows[id].equivalents
        .length;
    expect([await count(), await count({ limit: '0' }), await count({ limit: '2' })]).toEqual([1501, 1501, 2]);
  });

  it('gives as the preferred URI what a rewrite would write', async () => {
    const { registry, post } = await start();
    const unsorted = 'http://ex.org/?z=1&a=2';
    await load(registry, `<${unsorted}> rdfs:label "Query" . :old dcterms:isReplacedBy :adams .`);
    const { body } = await post('extend', { ids: [unsorted, ex('old')], properties: [{ id: 'preferred' }] });
    expect(Object.values(body.rows)).toEqual([unsorted, Q42].map((str) => ({ preferred: [{ str }] })));
  });

  it('proposes properties that it can give', async () => {
    const { post, reader, id } = await start();
    const { body } = await reader.get('/reconcile/properties?type=thing');
    expect(body).toMatchObject({
      type: 'thing',
      properties: expect.arrayContaining([{ id: 'equivalents:gnd', name: 'gnd URI' }]),
    });
    expect((await post('extend', { ids: [id], properties: body.properties })).body.meta).toEqual(body.properties);
    expect((await reader.get('/reconcile/properties?limit=2')).body).toMatchObject({
      limit: 2,
      properties: { length: 2 },
    });
  });
});

it('suggests entities, properties and types', async () => {
  const { reader, id } = await start();
  const names = async (path) => (await reader.get(`/reconcile/suggest/${path}`)).body.result.map(({ name }) => name);
  expect(await names('entity?prefix=doug')).toEqual(['Douglas Adams', 'Home of Douglas Adams']);
  expect(await names('entity?prefix=doug&cursor=1')).toEqual(['Home of Douglas Adams']);
  for (const prefix of ['wd:Q4', 'wd:Q42', id])
    expect(await names(`entity?prefix=${prefix}`)).toEqual(['Douglas Adams']);
  expect(await names('entity?prefix=')).toEqual([]);
  expect(await names('property?prefix=VIAF')).toEqual(['viaf URI']);
  expect(await names('property?prefix=foaf:name')).toEqual(['foaf:name']);
  expect(await names('type?prefix=doc')).toEqual(['Document']);
});

it('previews an entity, with its label as text', async () => {
  const { reader } = await start();
  const { text } = await reader
    .get('/reconcile/preview')
    .query({ id: ex('script') })
    .expect(200)
    .expect('Content-Type', /html/);
  expect(text).toContain('&lt;script&gt;alert(1)');
  expect(text).not.toContain('<script');
  await reader.get('/reconcile/preview?id=unknown').expect(404);
});
