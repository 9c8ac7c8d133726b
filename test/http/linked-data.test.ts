import express from 'express';
import { describe, expect, it } from 'vitest';
import { FOAF, RDF, RDFS, REFERENT } from '../../src/common/vocabulary.js';
import { ex, sameAs, SAME_AS, startRouter, triplesOf } from './support.js';

const BASE = 'https://ids.example/registry';

async function withAda(options = { baseUrl: BASE }, setting = {}) {
  const started = await startRouter(options, setting);
  const { id } = await started.registry.register({ uri: ex('ada'), kind: 'thing', label: 'Ada' });
  await started.registry.link(ex('ada'), ex('lovelace'));
  return { ...started, id };
}

describe('ids', () => {
  it('lead to the document of their current cluster, and are gone when emptied', async () => {
    const { reader, registry, id } = await withAda({}, { mount: '/ids' });
    const later = (await registry.register({ uri: ex('augusta'), kind: 'thing' })).id;
    await registry.link(ex('ada'), ex('augusta'));
    await reader
      .get(`/ids/id/${later}`)
      .expect(303)
      .expect('Location', `/ids/doc/${id}`)
      .expect('Link', /describedby/);
    await reader.get(`/ids/doc/${later}.nt?limit=5`).expect(302).expect('Location', `/ids/doc/${id}.nt?limit=5`);
    await registry.unlink(ex('ada'), ex('augusta'));
    await reader.get(`/ids/id/${later}`).expect(303).expect('Location', `/ids/doc/${later}`);
    await registry.unregister(ex('augusta'));
    await reader.get(`/ids/id/${later}`).expect(410);
    await reader.get(`/ids/doc/${later}`).accept('text/html').expect(410).expect('Content-Type', /html/);
    await reader.get('/ids/id/never-issued').expect(404);
  });
});

describe('a description', () => {
  it('speaks of the document and the thing separately', async () => {
    const { reader, id } = await withAda();
    const triples = triplesOf((await reader.get(`/doc/${id}`).expect('Content-Type', /turtle/)).text);
    const [document, thing] = [`${BASE}/doc/${id}`, `${BASE}/id/${id}`];
    expect(triples.filter(([subject]) => subject === document)).toEqual([
      [document, RDF.type, FOAF.Document],
      [document, FOAF.primaryTopic, thing],
    ]);
    expect(triples).toContainEqual([thing, SAME_AS, ex('lovelace')]);
    expect(triples).toContainEqual([ex('ada'), RDFS.label, '"Ada"']);
    expect(triplesOf((await reader.get('/resources').query({ uri: ex('lovelace') })).text)).toEqual(triples);
  });

  it('comes in the next choice where RDF/XML cannot express it', async () => {
    const { reader, registry, id } = await withAda();
    await reader
      .get(`/doc/${id}.rdf`)
      .expect(200)
      .expect('Content-Type', /rdf\+xml/);
    await registry.import({ name: 'a.nt', text: `<${ex('ada')}> <${ex('1')}> "x" .` });
    const ask = (accept) => reader.get(`/doc/${id}`).set({ accept });
    await ask('application/rdf+xml, text/turtle;q=0.5')
      .expect(200)
      .expect('Content-Type', /turtle/);
    await ask('application/rdf+xml').expect(406);
    await reader.get(`/doc/${id}.rdf`).expect(406);
  });

  it('is negotiated, unless a suffix says', async () => {
    const { reader, id } = await withAda();
    const choices = {
      'text/turtle;q=0.2, application/n-quads;q=0.9': 'application/n-quads',
      'application/ld+json;profile="http://www.w3.org/ns/json-ld#expanded";q=1, */*;q=0.1': 'application/ld+json',
      'text/n3, application/trig; charset=utf-8; q=0.5': 'application/trig',
      'application/rdf+xml, text/turtle;q=0.5': 'application/rdf+xml',
      'text/turtle; q=0, */*': 'application/n-triples',
      'application/json, text/plain, */*': 'application/json',
      'text/html,application/xml;q=0.9,*/*;q=0.8': 'text/html',
      'image/png': 'application/problem+json',
    };
    for (const [accept, type] of Object.entries(choices)) {
      expect(
        (
          await reader
            .get(`/doc/${id}`)
            .set({ accept })
            .expect('Vary', /Accept/)
        ).type,
        accept,
      ).toBe(type);
    }
    await reader
      .get(`/doc/${id}.jsonld`)
      .accept('text/html')
      .expect('Content-Type', /ld\+json/);
  });

  it('has a tag that holds until it changes, and answers HEAD', async () => {
    const { reader, registry, id } = await withAda();
    const { headers, text } = await reader.get(`/doc/${id}`);
    expect(headers.link).toContain(`</registry/doc/${id}.nq>; rel="alternate"; type="application/n-quads"`);
    await reader.head(`/doc/${id}`).expect('ETag', headers.etag).expect('Content-Length', String(text.length));
    const again = () => reader.get(`/doc/${id}`).set('If-None-Match', headers.etag);
    await again().expect(304);
    await again().accept('application/trig').expect(200);
    await registry.link(ex('ada'), ex('augusta'));
    await again().expect(200);
  });

  it('pages when large', async () => {
    const { reader, registry } = await startRouter();
    const hub = ex('東京+#&');
    await registry.import({ text: Array.from({ length: 25 }, (_, i) => `<${hub}> <${ex('p')}> "${i}" .\n`).join('') });
    const pages = [];
    for (let next = `/resources?limit=10&uri=${encodeURIComponent(hub)}`; next;) {
      const { text, links } = await reader.get(next).expect(200);
      pages.push(triplesOf(text).filter(([subject]) => subject === hub).length);
      next = links.next;
    }
    expect(pages).toEqual([10, 10, 5]);
  });
});

describe("a URI's own address", () => {
  it('redirects for a thing, and answers for a document and for hash URIs', async () => {
    const { reader, registry } = await startRouter({ baseUrl: BASE }, { mount: '/registry' });
    const register = (path, kind) => registry.register({ uri: BASE + path, kind, label: path });
    for (const path of ['/people/Zoë+1', '/id/ada-lovelace', '/item?id=5']) {
      const { id } = await register(path, 'thing');
      await reader
        .get(encodeURI(`/registry${path}`))
        .expect(303)
        .expect('Location', `/registry/doc/${id}`);
    }
    await register('/report', 'document');
    for (const path of ['/café#ada', '/café#bob', '/#us']) await register(path, 'thing');
    const labelsAt = async (path) =>
      triplesOf(
        (
          await reader
            .get(encodeURI(`/registry${path}`))
            .accept('text/turtle')
            .expect(200)
        ).text,
      )
        .filter(([, predicate]) => predicate === RDFS.label)
        .map(([, , label]) => JSON.parse(label));
    expect(await labelsAt('/report')).toEqual(['/report']);
    expect(await labelsAt('/café')).toEqual(['/café#ada', '/café#bob']);
    expect(await labelsAt('/')).toEqual(['/#us']);
    await reader
      .get('/registry/report.jsonld')
      .expect(200)
      .expect('Content-Type', /ld\+json/);
    await reader.get('/registry/report').accept('text/html').expect(200).expect('Content-Type', /html/);
    await reader.get('/registry/nothing').expect(404);
  });

  it('can be configured with just the base URLs that it can follow', async () => {
    const { reader, writer } = await startRouter();
    const { body } = await writer.patch('/config').send({ baseUrl: 'https://me@ids.example' }).expect(400);
    expect(body.detail).toContain('no user');
    await writer.patch('/config').send({ baseUrl: 'https://ids.example/@ids' }).expect(200);
    expect((await reader.get('/void')).text).toContain('<https://ids.example/@ids/sparql>');
  });

  it('follows the configured base URL', async () => {
    const { reader, writer } = await startRouter();
    await writer.patch('/config').send({ baseUrl: 'https://ids.example', mintNamespace: 'https://ids.example/n/' });
    const { preferred } = (await writer.post('/resources').send({ kind: 'thing' })).body;
    await reader.get(new URL(preferred).pathname).set('Host', 'ids.example').expect(303);
  });
});

describe('the registry about itself', () => {
  it('serves its vocabulary and a VoID description', async () => {
    const { reader, registry } = await startRouter({ baseUrl: BASE });
    await registry.import({ text: sameAs('a', 'b') });
    const { text } = await reader.get('/vocab').accept('application/trig').buffer();
    expect(triplesOf(text).map(([subject]) => subject)).toContain(REFERENT.Thing);
    const triples = triplesOf((await reader.get('/.well-known/void')).text);
    expect(triples).toContainEqual([
      `${BASE}/void#dataset`,
      'http://rdfs.org/ns/void#sparqlEndpoint',
      `${BASE}/sparql`,
    ]);
    expect(triples.map((triple) => triple.slice(1))).toContainEqual(['http://rdfs.org/ns/void#linkPredicate', SAME_AS]);
  });

  it('gives the namespace that it mints in as its URI space', async () => {
    const { reader, registry } = await startRouter({ baseUrl: BASE });
    const uriSpace = async () =>
      triplesOf((await reader.get('/void')).text).find(([, predicate]) => predicate.endsWith('uriSpace'))[2];
    expect(await uriSpace()).toBe(`"${BASE}/id/"`);
    await registry.configure({ mintNamespace: ex('people/') });
    expect(await uriSpace()).toBe(`"${ex('people/')}"`);
  });
});

describe('registering with an RDF body', () => {
  const turtle = (text) => `@prefix foaf: <http://xmlns.com/foaf/0.1/> . ${text}`;

  it('keeps all that it says, until it is unregistered', async () => {
    const { writer, registry } = await startRouter();
    const body = turtle(
      `<${ex('ada')}> a foaf:Person; foaf:name "Ada"@en; foaf:age 36; foaf:homepage <${ex('home')}> .`,
    );
    const answer = await writer.post('/resources').type('text/turtle').send(body).expect(201);
    expect(answer.body).toMatchObject({ kind: 'thing', documents: [{ uri: ex('home'), role: 'homepage' }] });
    expect((await registry.describe(ex('ada'))).statements.map(({ object }) => object)).toContain('"Ada"@en');
    expect((await registry.unregister(ex('ada'))).removed).toHaveLength(5);
  });

  it.each([
    ['a <http://schema.org/City>; foaf:phone <callto:ada>', 'thing'],
    ['a <https://schema.org/ProfilePage>', 'document'],
    ['a <http://schema.org/Book>; foaf:primaryTopic <http://ex.org/ada>', 'thing'],
  ])('takes what is %s for a %s', async (said, kind) => {
    const { writer } = await startRouter();
    const answer = await writer
      .post('/resources')
      .type('text/turtle')
      .send(turtle(`<${ex('x')}> ${said} .`));
    expect(answer.body).toMatchObject({ kind });
  });

  it('mints for each <#me>', async () => {
    const { writer } = await startRouter();
    const post = () => writer.post('/resources').type('text/turtle').send(turtle('<#me> a foaf:Person .'));
    expect((await post()).body.preferred).not.toBe((await post()).body.preferred);
  });

  it('mints for a blank subject, behind a body parser too', async () => {
    const { writer } = await startRouter({}, { before: [express.json({ type: '*/*' })] });
    const body = JSON.stringify({ '@context': 'https://schema.org', '@type': 'WebPage', name: 'Notes' });
    const answer = await writer.post('/resources').type('application/ld+json').send(body).expect(201);
    expect(answer.body).toMatchObject({ kind: 'document', preferred: expect.stringMatching(/^urn:uuid:/) });
    await writer.post('/resources').send({ kind: 'thing' }).expect(201);
  });

  it('refuses what it could not keep, or cannot tell the kind of', async () => {
    const { writer, registry } = await startRouter();
    const post = (text, query = '') => writer.post(`/resources${query}`).type('text/turtle').send(turtle(text));
    for (const text of [
      '',
      '<> foaf:name "A" .',
      '<a:a> a foaf:Person . <a:b> a foaf:Person .',
      '<> a foaf:Person; foaf:knows [] .',
      '<> a',
      '[] a foaf:Person; <http://www.w3.org/2002/07/owl#sameAs> <> .',
    ]) {
      await post(text).expect(400);
    }
    await writer.post('/resources?kind=document').send({ kind: 'thing' }).expect(400);
    expect(await registry.version()).toBe(0);
    await post('<> foaf:name "A" .', '?kind=thing').expect(201);
  });
});

describe('a minted URI', () => {
  it('leads to its successor or is gone with its last label, and is never unknown', async () => {
    const { reader, writer, registry } = await startRouter({ baseUrl: BASE });
    await registry.configure({ mintNamespace: `${BASE}/things/` });
    const mint = async (label) => (await registry.register({ kind: 'thing', label })).uri;
    const [duplicate, kept, retired, removed] = [
      await mint('Ada'),
      await mint('Ada L.'),
      await mint('Babbage'),
      await mint('Byron'),
    ];
    const get = (uri) => reader.get(uri.slice(BASE.length));
    await writer.post('/merges').send({ uri: duplicate, into: kept }).expect(200);
    await writer.post('/retirements').send({ uri: retired }).expect(200);
    await registry.unregister(removed);
    await get(duplicate).expect(301).expect('Location', kept);
    await get(kept).expect(303);
    expect((await get(retired).expect(410)).body.label).toBe('Babbage');
    expect((await get(removed).expect(410)).body.label).toBe('Byron');
    expect((await reader.get('/resolve').query({ uri: removed }).expect(410)).body.gone).toEqual({ label: 'Byron' });
    await get(`${BASE}/things/${'0'.repeat(24)}`).expect(404);
    const { uri: notice } = await registry.register({ kind: 'document' });
    await registry.retire(kept, { replacedBy: notice });
    await get(kept).expect(301).expect('Location', notice);
  });
});

describe('a stored URI that could pass for a CURIE', () => {
  it('is not expanded when it is reached by its id, its name or what it replaces', async () => {
    const { reader, registry } = await startRouter();
    const text = `<${ex('old')}> <http://purl.org/dc/terms/isReplacedBy> <go:1> .\n<go:1> <${RDFS.label}> "One" .`;
    await registry.import({ text, name: 'data.nt' });
    const { id } = await registry.resolve('<go:1>');
    expect((await registry.describe(ex('old'))).successor).toBe('go:1');
    expect((await reader.get(`/doc/${id}.json`).expect(200)).body.label).toBe('One');
    await reader.get(`/doc/${id}`).accept('text/html').expect(200);
    const { body } = await reader.get('/reconcile').query({ queries: '{"q":{"query":"One"}}' });
    expect(body.q.result).toMatchObject([{ id }]);
  });
});
