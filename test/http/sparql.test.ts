import { once } from 'node:events';
import { createServer } from 'node:http';
import { parse as parseCsv } from 'csv-parse/sync';
import { isomorphic } from 'rdf-isomorphic';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../../src/http/serve.js';
import { describeEachBackend, openForTest } from '../support/backends.js';
import { BEARER, ex, startRouter, TOKEN, triplesOf } from './support.js';

const DATA = String.raw`@prefix : <http://ex.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
  @prefix wd: <http://www.wikidata.org/entity/> .
  :adams owl:sameAs wd:Q42 ; :name "Douglas Adams" ; :wrote :guide .
  wd:Q42 :born 1952 . :fan :likes <https://www.wikidata.org/entity/Q42> .
  :name owl:sameAs wd:P2561 .
  :odd :text "a \"b\", <c> &\td\r\n😀"@en ; :number 1.5 ; :part [ :name "" ] .
  :bell :text "\u0007" .
  :g1 { :a :next :b . :shared :in :both . }
  :g2 { :b :next :c . :shared :in :both . }`;
const PREFIX = 'PREFIX : <http://ex.org/> ';
const XSD = 'http://www.w3.org/2001/XMLSchema#';
const ODD = 'SELECT ?s ?text ?none ?number ?part { ?s :text ?text ; :number ?number ; :part ?part }';

let server;
beforeAll(async () => {
  server = await serve({ db: ':memory:', port: 0, token: TOKEN, logLevel: 'silent' });
  const headers = { ...BEARER, 'Content-Type': 'application/trig' };
  expect((await fetch(`${server.url}/import?source=data`, { method: 'POST', headers, body: DATA })).ok).toBe(true);
});
afterAll(() => server.close());

const get = (query, parameters = '', accept = '*/*') =>
  fetch(`${server.url}/sparql?query=${encodeURIComponent(PREFIX + query)}&${parameters}`, { headers: { accept } });
const post = (type, body, parameters = '') =>
  fetch(`${server.url}/sparql?${parameters}`, { method: 'POST', headers: { 'Content-Type': type }, body });
const textOf = async (query, accept) => (await get(query, '', accept)).text();
const problemOf = async (response) => (await response).json();

/** Each row as the local names of its values. */
async function rowsOf(response) {
  const { head, results, detail } = await (await response).json();
  expect(detail).toBeUndefined();
  return results.bindings.map((row) => head.vars.map((name) => row[name]?.value.split('/').at(-1)).join(' ')).sort();
}

describe('the protocol', () => {
  const query = 'SELECT ?o { :adams :wrote ?o }';

  it('takes a query by GET, in a form and as the body', async () => {
    const form = new URLSearchParams({ query: PREFIX + query });
    const responses = [
      get(query),
      post('application/x-www-form-urlencoded', form),
      post('application/sparql-query', PREFIX + query),
    ];
    for (const response of responses) expect(await rowsOf(response)).toEqual(['guide']);
    expect((await responses[0]).headers.get('content-type')).toBe('application/sparql-results+json; charset=utf-8');
    expect((await responses[0]).headers.get('vary')).toContain('Accept');
  });

  it('describes itself when there is no query', async () => {
    const triples = triplesOf(await (await fetch(`${server.url}/sparql`)).text(), 'Turtle');
    expect(triples.map(([, ...rest]) => rest)).toContainEqual([
      'http://www.w3.org/ns/sparql-service-description#endpoint',
      `${server.url}/sparql`,
    ]);
  });

  const [g1, g2] = [ex('g1'), ex('g2')];
  it.each([
    ['SELECT ?o { :shared :in ?o }', '', ['both']],
    ['SELECT ?o { :a :next+ ?o }', '', ['b', 'c']],
    ['SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }', '', ['g1', 'g2']],
    ['SELECT ?s FROM :g1 { ?s ?p ?o }', '', ['a', 'shared']],
    ['SELECT ?s FROM :g1 FROM :g2 { ?s ?p ?o }', '', ['a', 'b', 'shared']],
    ['SELECT ?o FROM :g1 FROM :g2 { :a :next+ ?o }', '', ['b', 'c']],
    ['SELECT ?s FROM :g1 { GRAPH ?g { ?s ?p ?o } }', '', []],
    ['SELECT ?s FROM :g1 { ?s :next ?o }', `default-graph-uri=${g2}`, ['b']],
    ['SELECT ?s { ?s :next ?o }', `default-graph-uri=${g1}&default-graph-uri=${g2}`, ['a', 'b']],
    ['SELECT ?s { ?s :next ?o }', 'default-graph-uri=', ['a', 'b']],
    ['SELECT ?s { ?s :next ?o }', `named-graph-uri=${g1}`, []],
    ['SELECT ?g ?s { GRAPH ?g { ?s :next ?o } }', `named-graph-uri=${g2}`, ['g2 b']],
    ['SELECT ?s { GRAPH :g1 { ?s :next ?o } }', `named-graph-uri=${g2}`, []],
  ])('keeps to the dataset: %s %s', async (query, parameters, rows) =>
    expect(await rowsOf(get(query, parameters))).toEqual(rows),
  );

  it.each([
    [400, () => get('SELECT {')],
    [400, () => get('SELECT * { ?s unknown:p ?o }')],
    [400, () => get('SELECT ?x { BIND(:noSuchFunction(1) AS ?x) }')],
    [400, () => get('')],
    [400, () => get(query, 'query=ASK{}')],
    [400, () => get(query, 'view=other')],
    [400, () => post('application/x-www-form-urlencoded', 'other=1')],
    [406, () => get(query, '', 'text/turtle')],
    [406, () => get('DESCRIBE :adams', '', 'text/csv')],
    [406, () => get('SELECT ?o { :bell :text ?o }', '', 'application/sparql-results+xml')],
    [415, () => post('text/plain', 'ASK {}')],
  ])('refuses a bad request with %i (%#)', async (status, send) =>
    expect(await problemOf(send())).toMatchObject({ status }),
  );

  it('refuses an update however it is sent', async () => {
    const update = 'DELETE WHERE { ?s ?p ?o }';
    const form = new URLSearchParams({ update });
    const responses = [
      get(update),
      post('application/sparql-update', update),
      post('application/x-www-form-urlencoded', form),
    ];
    for (const response of responses) expect(await problemOf(response)).toMatchObject({ status: 403 });
    expect(await rowsOf(get(query))).toEqual(['guide']);
  });

  it('fetches nothing', async () => {
    let connections = 0;
    const mock = createServer((_req, res) => res.end()).on('connection', () => connections++);
    await once(mock.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => mock.close());
    const url = `http://127.0.0.1:${mock.address().port}/data`;
    const statuses = [];
    for (const [query, parameters] of [
      [`SELECT * { SERVICE <${url}> { ?s ?p ?o } }`],
      [`ASK { FILTER EXISTS { VALUES ?at { <${url}> } SERVICE SILENT ?at { ?s ?p ?o } } }`],
      [`LOAD <${url}>`],
      [`SELECT * FROM <${url}> FROM NAMED <${url}> { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }`],
      ['SELECT * { ?s ?p ?o }', `default-graph-uri=${url}`],
      [`DESCRIBE <${url}>`],
    ]) {
      statuses.push((await get(query, parameters)).status);
    }
    expect([statuses, connections]).toEqual([[400, 400, 403, 200, 200, 200], 0]);
    await fetch(url);
    expect(connections).toBe(1);
  });
});

describe('what Comunica alone gets wrong', () => {
  it.each([
    ['SELECT ?s { { ?s :born ?year } UNION { ?s :next ?o } FILTER(?o = :b) }', ['a']],
    ['SELECT ?s { ?s :next ?o FILTER(?typo = :b) }', []],
    ['SELECT ?s { ?s :next ?o VALUES (?s ?o) { (:b UNDEF) (UNDEF :b) } FILTER(?s = :a) }', ['a']],
    ['SELECT ?s { ?s (:next|^:next)+ ?s }', ['a', 'b', 'c']],
    ['SELECT (MIN(?s) AS ?first) (MAX(?o) AS ?last) { ?s :next ?o }', ['a c']],
    ['SELECT ?g { GRAPH ?g { ?s :in ?o MINUS { ?s :in ?o . :a :next ?b } } }', ['g2']],
    ['SELECT (ENCODE_FOR_URI("a/b (c)") AS ?text) {}', ['a%2Fb%20%28c%29']],
  ])('answers %s', async (query, rows) => expect(await rowsOf(get(query))).toEqual(rows));

  it.each([
    ['DESCRIBE ?s { ?s :wrote|:likes ?o } ORDER BY ?s LIMIT 1', ['adams', 'adams', 'adams']],
    ['DESCRIBE ?x :a { :a :next ?o OPTIONAL { :a :none ?x } }', ['a']],
  ])('answers %s', async (query, subjects) => {
    const triples = triplesOf(await textOf(query, 'text/turtle'));
    expect(triples.map(([subject]) => subject)).toEqual(subjects.map(ex));
  });

  it('answers the query after one with a bad pattern', async () => {
    expect((await get('SELECT * { ?s ?p ?o FILTER(REGEX(STR(?o), "(")) }')).status).toBe(400);
    expect(await rowsOf(get('SELECT ?o { :adams :wrote ?o }'))).toEqual(['guide']);
  });
});

describe('results', () => {
  it('has graphs for a GRAPH with no triple pattern', async () => {
    expect(await rowsOf(get('SELECT * { GRAPH ?g {} }'))).toEqual(['g1', 'g2']);
    expect(await rowsOf(get('SELECT ?x { VALUES ?x { :g1 :none } GRAPH ?x { } }'))).toEqual(['g1']);
    expect(await rowsOf(get('SELECT * { GRAPH :g1 { BIND(1 AS ?x) } }'))).toEqual(['1']);
    expect(await rowsOf(get('SELECT * { GRAPH :none { BIND(1 AS ?x) } }'))).toEqual([]);
    expect(await rowsOf(get('SELECT * { GRAPH ?g { FILTER NOT EXISTS { :a :next :b } } }'))).toEqual(['g2']);
    expect(await rowsOf(get('SELECT ?g ?o { GRAPH ?g { OPTIONAL { :a :next ?o } } }'))).toEqual(['g1 b', 'g2 ']);
    expect(await rowsOf(get('SELECT ?g { GRAPH ?g { ?s :next ?o { SELECT ?s { VALUES ?s { :a } } } } }'))).toEqual([
      'g1',
    ]);
    expect((await get('SELECT * { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?s ?p ?o } } }')).status).toBe(400);
  });

  const text = 'a "b", <c> &\td\r\n😀';

  it('come as JSON', async () => {
    expect(JSON.parse(await textOf(ODD))).toEqual({
      head: { vars: ['s', 'text', 'none', 'number', 'part'] },
      results: {
        bindings: [
          {
            s: { type: 'uri', value: ex('odd') },
            text: { type: 'literal', value: text, 'xml:lang': 'en' },
            number: { type: 'literal', value: '1.5', datatype: `${XSD}decimal` },
            part: { type: 'bnode', value: expect.any(String) },
          },
        ],
      },
    });
    expect(JSON.parse(await textOf('ASK { :adams :wrote :guide }'))).toEqual({ head: {}, boolean: true });
  });

  it('come as XML', async () => {
    const xml = await textOf(ODD, 'text/csv;q=0.5, application/sparql-results+xml');
    expect(xml).toContain('<literal xml:lang="en">a &#34;b&#34;, &#60;c&#62; &#38;\td&#13;\n😀</literal>');
    expect(await textOf('ASK { :adams :wrote :nothing }', 'application/xml')).toContain('<boolean>false</boolean>');
  });

  it('come as CSV and TSV', async () => {
    expect(parseCsv(await textOf(ODD, 'text/csv'))).toEqual([
      ['s', 'text', 'none', 'number', 'part'],
      [ex('odd'), text, '', '1.5', expect.stringMatching(/^_:\w/)],
    ]);
    expect((await textOf(ODD, 'text/tab-separated-values')).split('\n').map((line) => line.split('\t'))).toEqual([
      ['?s', '?text', '?none', '?number', '?part'],
      [
        `<${ex('odd')}>`,
        String.raw`"a \"b\", <c> &\td\r\n😀"@en`,
        '',
        `"1.5"^^<${XSD}decimal>`,
        expect.stringMatching(/^_:/),
      ],
      [''],
    ]);
  });

  it('start no formula in a spreadsheet, and leave numbers alone', async () => {
    const query = 'SELECT ?v { VALUES ?v { "=1+1" "@SUM(A1)"@en "-2+3" "a;=1" -1.5 "-7" } }';
    const csv = await textOf(query, 'text/csv');
    expect(parseCsv(csv).flat()).toEqual(['v', "'=1+1", "'@SUM(A1)", "'-2+3", 'a;=1', '-1.5', '-7']);
    expect(csv).toContain('"a;=1"');
    expect((await textOf(query, 'text/tab-separated-values')).trim().split('\n').slice(1)).toEqual([
      String.raw`"\u003D1+1"`,
      String.raw`"\u0040SUM(A1)"@en`,
      String.raw`"\u002D2+3"`,
      '"a;=1"',
      `"-1.5"^^<${XSD}decimal>`,
      '"-7"',
    ]);
  });

  it('come as the same graph in each RDF format', async () => {
    const graphs = [];
    for (const format of [
      'text/turtle',
      'application/n-triples',
      'application/n-quads',
      'application/trig',
      'application/ld+json',
      'application/rdf+xml',
    ]) {
      const registry = await openForTest(':memory:');
      const text = await textOf(
        'CONSTRUCT { :odd ?p ?o . ?o :name ?n } { :odd ?p ?o OPTIONAL { ?o :name ?n } }',
        format,
      );
      await registry.import({ text }, { format, strict: true });
      graphs.push(await registry.match().toArray());
    }
    expect(graphs.map((graph) => graph.length === 4 && isomorphic(graph, graphs[0]))).toEqual(Array(6).fill(true));
  });

  it('hold no repeated triple, and no term that RDF lacks', async () => {
    const query = `CONSTRUCT { :a :b :c . ?literal :b :c . :a :iri ?iri ; :tagged ?tagged ; :blank ?blank } {
      VALUES ?literal { 1 2 } BIND(IRI("http://ex.org/a> <b") AS ?iri) BIND(STRLANG("a", "b . c") AS ?tagged)
      BIND(BNODE("a . b") AS ?blank) }`;
    const triples = triplesOf(await textOf(query, 'application/n-triples'), 'N-Triples');
    expect(triples.map(([, predicate]) => predicate).sort()).toEqual([ex('b'), ex('blank'), ex('blank')]);
  });
});

describe('the merged view', () => {
  it.each([
    ['SELECT ?o { $ :born ?o }', ['1952']],
    ['SELECT ?s { ?s :likes $ }', ['fan']],
    ['SELECT ?o { $ :wrote|:born ?o }', ['1952', 'guide']],
    ['SELECT ?s ?o { VALUES ?s { $ } ?s :name ?o }', ['Q42 Douglas Adams']],
    ['SELECT ?o { ?s :born ?o FILTER(?s = $) }', ['1952']],
    ['SELECT ?o { ?s :born ?o FILTER(?s IN (:other, $) && sameTerm($, ?s)) }', ['1952']],
    ['SELECT ?o { ?s :born ?o FILTER(?s != $) }', []],
    ['SELECT ?o { ?s :born ?o FILTER(?s = IRI(STR("#"))) }', ['1952']],
    ['SELECT ?o { BIND($ AS ?s) ?s :born ?o }', ['1952']],
    ['SELECT ?s { ?s :likes ?o MINUS { VALUES ?o { $ } } }', []],
    ['SELECT ?s { ?s :likes ?o FILTER EXISTS { ?o :wrote ?book FILTER(?o = $) } }', ['fan']],
  ])('finds the same by any equivalent: %s', async (query, rows) => {
    for (const uri of [ex('adams'), 'http://www.wikidata.org/entity/Q42', 'HTTP://wikidata.org/entity/Q42']) {
      expect(await rowsOf(get(query.replaceAll('$', `<${uri}>`).replace('#', uri), 'view=merged'))).toEqual(rows);
    }
  });

  it('joins across equivalents, which the asserted view does not', async () => {
    const query = 'SELECT ?book ?year { :fan :likes ?who . ?who :wrote ?book ; :born ?year }';
    expect([await rowsOf(get(query, 'view=merged')), await rowsOf(get(query))]).toEqual([['guide 1952'], []]);
  });

  it.each(['VALUES ?p { :name } wd:Q42 ?p ?o', 'wd:Q42 ?p ?o FILTER(?p IN (:name))', 'BIND(:name AS ?p) wd:Q42 ?p ?o'])(
    'leaves a predicate as it is, though it has a preferred equivalent: %s',
    async (pattern) => expect(await rowsOf(get(`SELECT ?o { ${pattern} }`, 'view=merged'))).toEqual(['Douglas Adams']),
  );

  it('describes a cluster under its preferred URI', async () => {
    const triples = triplesOf(await (await get('DESCRIBE :adams', 'view=merged')).text(), 'Turtle');
    expect(triples.map(([subject]) => subject)).toEqual(Array(3).fill('http://www.wikidata.org/entity/Q42'));
  });
});

describeEachBackend('a worker', ({ open }) => {
  it('sees each write that was committed before its query', async () => {
    const { registry, reader } = await startRouter({}, { registry: await open() });
    const isLinked = async () =>
      JSON.parse((await reader.get('/sparql').query({ query: 'ASK { ?s owl:sameAs ?o }' })).text).boolean;
    await registry.register({ uri: ex('a'), kind: 'thing' });
    expect(await isLinked()).toBe(false);
    await registry.link(ex('a'), ex('b'));
    expect(await isLinked()).toBe(true);
  });
});
