import { describe, expect, it } from 'vitest';
import { ex, startRouter, startServer } from '../http/support.js';
import { read } from './read.js';
import {
  ADAMS,
  ADAMS_DBPEDIA,
  ADAMS_VIAF,
  HOMEPAGE,
  importGroups,
  MARKUP,
  memberOf,
  pageOf,
  startSample,
} from './sample.js';

const EVERY_PAGE = [
  '/',
  '/search?q=co',
  pageOf(ADAMS),
  pageOf(ex('markup')),
  pageOf('javascript:alert(1)'),
  `/inspect?uri=javascript:alert(1)&other=${ex('markup')}`,
  ...['queue', 'candidates', 'edit', 'log', 'guards', 'conflicts', 'suspects', 'sources'].map(
    (view) => `/curate?view=${view}`,
  ),
  `/links?uri=${ADAMS}`,
  '/query',
  '/api',
];

describe('the home page', () => {
  it('says how to load an empty registry, and follows what is loaded', async () => {
    const server = await startRouter();
    expect((await read(server, '/')).text).toContain('referent import');
    await server.registry.register({ uri: ADAMS, kind: 'thing', label: 'Douglas Adams' });
    expect((await read(server, '/')).text).toContain('Try Douglas Adams');
    await server.registry.link(ADAMS, ADAMS_DBPEDIA);
    const { text, addresses } = await read(server, '/');
    expect(text).toContain('Statements 3 URIs 3 Clusters 1 Largest cluster 2');
    expect(text).toContain('http://dbpedia.org/ 1');
    expect(addresses).toContain(pageOf(ADAMS));
  });
});

describe('the search box', () => {
  it.each([
    [ADAMS, ADAMS],
    [` <${ADAMS}> `, ADAMS],
    ['wd:Q42', 'wd:Q42'],
    ['http://ex.org/unknown', 'http://ex.org/unknown'],
    ['http://me:secret@ex.org/', 'http://me:***@ex.org/'],
  ])('takes %j for a URI', async (q, uri) => {
    const { reader } = await startSample();
    const { headers } = await reader.get('/search').query({ q }).expect(303);
    expect(headers.location).toBe(pageOf(uri));
  });

  it('finds a name, and says when nothing matches', async () => {
    const server = await startSample();
    expect((await read(server, '/search?q=douglas')).text).toContain('2 matches Douglas Adams thing');
    expect((await read(server, '/search?q=q42')).text).toContain('1 match Douglas Adams thing');
    expect((await read(server, '/search?q=Re:View')).text).toContain('Nothing matches');
  });
});

describe('a resource page', () => {
  it('shows label, kind, equivalents by authority, documents apart, and statements with sources', async () => {
    const server = await startSample();
    const { id } = await server.registry.resolve(ADAMS);
    const { text } = await read(server, `/doc/${id}`);
    expect(text).toContain(`thing 3 URIs Douglas Adams ${ADAMS}`);
    const [, equivalents, documents] = text.split(/Equivalent URIs|Documents about it|Use it/);
    for (const group of [`wikidata ${ADAMS}`, `dbpedia ${ADAMS_DBPEDIA}`, `viaf ${ADAMS_VIAF}`])
      expect(equivalents).toContain(group);
    expect(equivalents).not.toContain(HOMEPAGE);
    expect(documents).toContain(`homepage ${HOMEPAGE}`);
    expect(text).toContain('dbr:Douglas_Adams rdfs:label Douglas Adams @en sample.ttl');
  });

  it('links to formats that the server gives', async () => {
    const server = await startSample();
    const formats = (await read(server, pageOf(ADAMS))).addresses.filter((address) => address.includes('format='));
    expect(formats).toHaveLength(7);
    for (const address of formats)
      await server.reader
        .get(address)
        .accept('text/html')
        .expect(200)
        .expect('Content-Type', /^(?!text\/html)/);
  });

  it('tells the history of the cluster', async () => {
    const server = await startSample();
    await server.registry.link(ADAMS, ex('adams'));
    expect((await read(server, pageOf(ADAMS))).text).toContain(
      'link Merge of wd:Q42 (3 URIs) and 1 new URI ( http://ex.org/adams ) into wd:Q42 (4 URIs)',
    );
  });

  it.each([HOMEPAGE, 'https://www.wikidata.org/wiki/Special:EntityData/Q42'])(
    'leads from %s to what it is about',
    async (uri) => {
      expect((await read(await startSample(), pageOf(uri))).text).toContain(
        `This document is about Douglas Adams ${ADAMS}`,
      );
    },
  );

  it('shows the canonical form and similar URIs for a miss', async () => {
    const { text, addresses } = await read(await startSample(), pageOf('HTTPS://EX.org/markup/'), 404);
    expect(text).toContain('Canonical form https://ex.org/markup/');
    expect(addresses).toContain(pageOf(ex('markup')));
  });

  it('explains an invalid URI, a bad cursor, an unknown id and an emptied one', async () => {
    const server = await startSample();
    expect((await read(server, pageOf('http://ex.org/a b'), 400)).text).toContain('a space is not allowed');
    expect((await read(server, `${pageOf(ADAMS)}&statements=x`, 400)).text).toContain('not a cursor');
    expect((await read(server, '/doc/zzzzzzz', 404)).text).toContain('never issued');
    const { id } = await server.registry.register({ uri: ex('gone'), kind: 'thing' });
    await server.registry.unregister(ex('gone'));
    expect((await read(server, `/doc/${id}`, 410)).text).toContain('No longer in this registry');
  });

  it('pages through the members and statements of a large cluster', async () => {
    const server = await startRouter();
    await importGroups(server.registry, 2, 600);
    const first = await read(server, pageOf(memberOf(0, 0)));
    const next = (name) =>
      read(
        server,
        first.addresses.find((address) => address.includes(`&${name}=`)),
      );
    const members = ({ text }) => text.split(/Equivalent URIs|Use it/)[1].match(/http\S+/g);
    expect(new Set([...members(first), ...members(await next('members'))]).size).toBe(1200);
    const statements = ({ text }) => text.match(/\S+ owl:sameAs \S+/g);
    expect(new Set([...statements(first), ...statements(await next('statements'))]).size).toBe(100);
  });

  it('says that a far larger cluster is too large to draw', async () => {
    const server = await startRouter();
    await importGroups(server.registry, 1, 10_001);
    const { text, source } = await read(server, pageOf(memberOf(0, 0)));
    expect(text).toContain('too large to draw');
    expect(source).not.toContain('data-graph');
    await server.reader
      .get('/graph')
      .query({ uri: memberOf(0, 0) })
      .expect(413);
  });
});

describe('the inspector', () => {
  const inspect = async (server, parameters) =>
    (await read(server, `/inspect?${new URLSearchParams(parameters)}`)).text;

  it('shows the parts and each rule that applies', async () => {
    const text = await inspect(await startRouter(), { uri: 'HTTP://Ex.org:80/%7e?b=1&a=2#c' });
    expect(text).toContain('scheme HTTP host Ex.org port 80 path /%7e query b=1&a=2 fragment c');
    expect(text).toContain('Canonical http://ex.org/%7e?a=2&b=1#c');
    expect(text).toMatch(/scheme-case.*host-form.*default-port.*query-order.*escape-case.*unreserved-escapes/);
  });

  it.each([
    ['dbr:Zürich', 'http://dbpedia.org/resource/Z%C3%BCrich', 'Variants.'],
    ['HTTP://ex.org/', 'http://ex.org:80/', 'One canonical form.'],
    ['http://ex.org/a', 'https://ex.org/a', 'Similar, but not variants.'],
    [ADAMS, ADAMS_VIAF, 'The same. The shortest chain has 2 steps.'],
    [ADAMS, 'http://ex.org/a b', 'Not a valid URI. At position 15'],
  ])('compares %s with %s', async (uri, other, verdict) => {
    expect(await inspect(await startSample(), { uri, other })).toContain(verdict);
  });

  it('masks a password', async () => {
    const { source } = await read(
      await startRouter(),
      '/inspect?uri=http://me:secret@ex.org/&other=http://me:secret@ex.org/a%20b',
    );
    expect(source).toContain('carries a password');
    expect(source).not.toContain('secret');
  });
});

describe('curation and the API reference', () => {
  it('masks a password in the URI that fills the forms', async () => {
    const { source } = await read(await startRouter(), '/curate?uri=http://me:secret@ex.org/');
    expect(source).toContain('value="http://me:');
    expect(source).not.toContain('secret');
  });

  it('lists conflicts and sources to any reader, and offers no form on a read-only server', async () => {
    const server = await startSample({ readOnly: true });
    const { text, source } = await read(server, '/curate');
    expect(text).toContain('0 open questions');
    expect((await read(server, '/curate?view=conflicts')).text).toContain('1 conflict');
    expect(source).not.toMatch(/name="token"|<form[^>]*data-change/);
    expect((await read(server, '/curate?view=sources')).text).toMatch(/sample\.ttl .*9 5/);
  });

  it('has every route of the OpenAPI description', async () => {
    const server = await startRouter();
    const { text } = await read(server, '/api');
    const { paths } = (await server.reader.get('/openapi.json')).body;
    for (const [path, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods)) expect(text).toContain(`${method.toUpperCase()} ${path} `);
    }
  });
});

describe('an error', () => {
  it('is a page for a browser, and a problem document for any other client', async () => {
    const server = await startSample();
    expect((await read(server, '/id/zzzzzzz', 404)).text).toContain('never issued');
    expect((await read(server, '/resolve?uri=http://ex.org/5%', 400)).text).toContain('Write a percent sign as %25');
    await server.reader
      .get('/id/zzzzzzz')
      .accept('text/turtle, text/html;q=0.2')
      .expect('Content-Type', /problem/);
    await server.registry.close();
    const { text, headers } = await read(server, '/', 503);
    expect([text, headers['retry-after']]).toEqual([expect.stringContaining('cannot be reached'), '5']);
  });

  it('is a page at an address that the server does not know', async () => {
    expect((await read(await startServer(), '/nothing', 404)).text).toContain('nothing at this address');
  });
});

describe('every page', () => {
  it('keeps data as text, links only to http(s), and names no path of the server', async () => {
    const server = await startSample();
    const typed = encodeURIComponent(`"></textarea>${MARKUP}`);
    const echoing = ['/search?q=', '/inspect?uri=', '/curate?uri=', '/query?query='].map((path) => path + typed);
    for (const path of [...EVERY_PAGE, ...echoing]) {
      const { source, addresses, headers } = await read(server, path);
      expect(source, path).not.toContain('<img src=x');
      expect(source, path).not.toContain(server.folder);
      expect(
        addresses.filter((address) => !/^(?:\/(?!\/)|#|https?:\/\/)/.test(address)),
        path,
      ).toEqual([]);
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'(?:; [\w-]+ '(?:self|none)')+$/);
    }
    expect((await read(server, pageOf(ex('markup')))).text).toContain(MARKUP);
    expect((await server.reader.get('/graph').query({ uri: ADAMS }).expect(200)).text).not.toContain(server.folder);
  });

  it('keeps its links under the path that the router is mounted at', async () => {
    const server = await startSample({}, { mount: '/ids' });
    for (const path of EVERY_PAGE) {
      const { addresses } = await read(server, `/ids${path}`);
      expect(
        addresses.filter((address) => /^\/(?!ids\/)/.test(address)),
        path,
      ).toEqual([]);
    }
    const { text } = await server.reader.get('/ids/assets/licenses.txt').expect(200);
    expect(text).toMatch(/^cytoscape .*^tr46 /ms);
  });
});

describe('a button about a URI whose scheme is also a prefix', () => {
  it('gives it in angle brackets', async () => {
    const server = await startRouter();
    await server.registry.link('<go:1>', ex('a'));
    const fieldsOn = async (path, status) =>
      (await read(server, path, status)).source.match(/data-fields="[^"]*go:[^"]*"/g);
    const fields = [
      ...(await fieldsOn(`/inspect?uri=<go:1>&other=${ex('a')}`)),
      ...(await fieldsOn('/resolve?uri=<go:2>', 404)),
    ];
    expect(fields).toHaveLength(3);
    for (const one of fields) expect(one).toContain('&lt;go:');
  });
});
