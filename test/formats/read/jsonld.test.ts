import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { NAMESPACES, RDF } from '../../../src/common/vocabulary.js';
import { readText } from '../read-inputs.js';

const read = (document, options) => readText('jsonld', JSON.stringify(document), options);

describe('contexts', () => {
  it.each([
    'http://schema.org',
    'https://schema.org/',
    'https://schema.org/docs/jsonldcontext.json',
    'http://schema.org/docs/jsonldcontext.jsonld',
  ])('%s works offline', async (url) => {
    const { statements } = await read({ id: 'e:s', name: 'e:n', sameAs: 'e:o', type: 'Person', '@context': url });
    expect(statements.sort()).toEqual([
      'e:s http://schema.org/name "e:n"',
      'e:s http://schema.org/sameAs e:o',
      `e:s ${RDF.type} http://schema.org/Person`,
    ]);
  });

  it("schema.org's keeps its terms under a later vocabulary, and has the prefixes of the original", async () => {
    const { statements } = await read({
      '@context': ['https://schema.org', { '@vocab': 'e:', called: 'alternateName' }],
      '@id': 'e:s',
      '@type': ['Person', 'Local'],
      ...{ name: 'n', called: 'c', local: 'l', 'dc:title': 't', targetUrl: 'e:o', dateVehicleFirstRegistered: '2001' },
      target: 'e:find?q={query}',
    });
    expect(statements.sort()).toEqual([
      'e:s e:local "l"',
      'e:s http://purl.org/dc/elements/1.1/title "t"',
      'e:s http://schema.org/alternateName "c"',
      'e:s http://schema.org/dateVehicleFirstRegistered "2001"^^<http://schema.org/Date>',
      'e:s http://schema.org/name "n"',
      'e:s http://schema.org/target "e:find?q={query}"',
      'e:s http://schema.org/targetUrl e:o',
      `e:s ${RDF.type} e:Local`,
      `e:s ${RDF.type} http://schema.org/Person`,
    ]);
  });

  it('any other is refused by name, and not fetched', async () => {
    let connections = 0;
    const server = createServer((_, response) => response.end('{"@context":{}}')).on('connection', () => connections++);
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close());
    const url = `http://127.0.0.1:${server.address().port}/context`;
    for (const context of [url, [{}, url], { '@import': url }, { p: { '@id': 'e:p', '@context': url } }]) {
      await expect(read({ '@context': context, p: { 'e:q': 1 } })).rejects.toMatchObject({
        code: 'invalid-input',
        message: expect.stringContaining(`the context ${url} is remote`),
      });
    }
    expect(connections).toBe(0);
  });

  it.each([{ '@context': { p: 'e:p' } }, { p: 'e:p' }])('can be given as %j', async (context) => {
    const document = { '@context': 'http://ex.org/c', '@id': 'e:s', p: 'v' };
    expect((await read(document, { contexts: { 'http://ex.org/c': context } })).statements).toEqual(['e:s e:p "v"']);
  });

  it("resolve against each document's own base", async () => {
    const document = { '@context': { '@vocab': '#' }, '@id': 'e:s', p: 'v' };
    for (const base of ['http://ex.org/a', 'http://ex.org/b'])
      expect((await read(document, { base })).statements).toEqual([`e:s ${base}#p "v"`]);
  });

  it('may import one another, and keep their own terms', async () => {
    const contexts = { 'http://ex.org/c': { '@vocab': 'e:', p: 'e:imported' } };
    const node = (context) => ({ '@context': context, '@id': 'e:s', p: 'v', name: 'n' });
    const importing = ['e:one', 'e:two'].map((p) => node({ '@import': 'c', p }));
    const document = [node('c'), ...importing, node({ '@import': 'https://schema.org' })];
    const { quads } = await read(document, { contexts, base: 'http://ex.org/' });
    expect(quads.map((quad) => quad[1]).join(' ')).toBe(
      'e:name e:imported e:name e:one e:name e:two http://schema.org/name http://schema.org/p',
    );
  });

  it.each(['http://ex.org:80/', 'https://ex.org:443/', 'http://ex.org:8080/'])('keep the port of %s', async (base) => {
    const node = { '@id': 'a', 'e:p': { '@id': '../b' } };
    const expected = [`${base}a e:p ${base}b`];
    expect((await read(node, { base })).statements).toEqual(expected);
    expect((await read({ '@context': { '@base': base }, ...node })).statements).toEqual(expected);
    const contexts = { [`${base}context`]: {} };
    expect((await read({ '@context': 'context', ...node }, { base, contexts })).statements).toEqual(expected);
  });

  it('set no base if they are remote', async () => {
    const options = { contexts: { 'e:c': { '@base': 'http://other.org/' } }, base: 'http://ex.org/' };
    const { statements } = await read({ '@context': 'e:c', '@id': 's', 'e:p': 'v' }, options);
    expect(statements).toEqual(['http://ex.org/s e:p "v"']);
  });

  it('are refused with the term that is wrong', async () => {
    const context = { a: 'e:a', b: { '@id': 'e:b', '@container': '@bag' }, c: 'e:c' };
    await expect(read({ '@context': context })).rejects.toThrow('Found: {"b":{"@container":"@bag","@id":"e:b"}}');
  });

  it('may have comments', async () => {
    const context = { _comment: 'in words', p: { '@id': 'e:p', '@comment': 'c', comment: 'c' } };
    expect((await read({ '@context': context, '@id': 'e:s', p: 'v' })).statements).toEqual(['e:s e:p "v"']);
  });

  it('apply inside a term for @nest', async () => {
    const context = { '@vocab': 'e:', more: { '@id': '@nest', '@context': { '@vocab': 'f:' } } };
    const { statements } = await read({ '@context': context, p: 'v', more: { '@id': 'e:s', p: 'w' } });
    expect(statements).toEqual(['e:s e:p "v"', 'e:s f:p "w"']);
  });

  it('apply whatever the order of keys', async () => {
    const context = { kind: '@type', T: { '@id': 'e:T', '@context': { p: 'e:scoped' } }, p: 'e:p' };
    const { statements } = await read({ p: 'v', '@id': 'e:s', kind: 'T', '@context': context });
    expect(statements.sort()).toEqual(['e:s e:scoped "v"', `e:s ${RDF.type} e:T`]);
  });
});

describe('nothing is dropped silently', () => {
  it.each([
    { '@id': 'http://ex.org/a b', 'e:p': 'v' },
    { '@id': 'relative', 'e:p': 'v' },
    { '@id': '', 'e:p': 'v' },
    { '@id': 'e:s', '@type': 'Undefined' },
    { '@id': 'e:s', 'e:p': { '@id': 'http://ex.org/5%' } },
    { '@id': 'e:s', 'e:p q': 'v' },
    { '@id': 'e:s', 'e:p': { '@value': 'v', '@language': 'en_US' } },
    { '@id': 'e:s', 'e:p': { '@value': 'v', '@type': 'e:a b' } },
    { '@id': 'e:s', 'e:p': { '@value': 'v', '@type': ['e:a', 'e:b'] } },
    { '@id': 'e:s', 'e:p': { '@id': '@handle' } },
    { '@id': 'e:s', '@type': '@typo' },
    { '@id': 'e:s', 'e:p': { '@id': '/Category:A' } },
    { '@id': 'e:s', 'e:p': { '@id': { '@id': 'e:a', 'e:q': 1 } } },
    { '@context': { '@vocab': 'e:' }, '@id': 'e:s', 'same as': 'v' },
    { '@id': 'e:s', '_:p': 'v' },
    { '@id': 'e:s', 'e:p': 'half \ud83d' },
  ])('%j is rejected, and the rest is read', async (node) => {
    const { statements, rejected } = await read([node, { '@id': 'e:good', 'e:p': 'v' }]);
    expect(rejected).toHaveLength(1);
    expect(statements).toEqual(['e:good e:p "v"']);
  });

  it('a repeated key is reported', async () => {
    const { notices } = await readText('jsonld', '{"@id":"e:s","e:p":"a\\":","e:p":"b"}');
    expect(notices).toEqual([expect.stringMatching(/repeats a key.*: 1/)]);
  });

  it('keys that no context defines are named', async () => {
    const { notices, rejected } = await read([
      { '@id': 'e:s', name: 'v', '@typo': 1, '@vocab': 'e:' },
      { '@list': [1] },
    ]);
    expect(notices).toEqual([expect.stringMatching(/does not define: @typo, name, @list, @vocab/)]);
    expect(rejected).toEqual([]);
  });
});

it.each([
  [true, 'boolean', 'true'],
  [false, 'boolean', 'false'],
  [0, 'integer', '0'],
  [-1952, 'gYear', '-1952'],
  [5, 'double', '5.0E0'],
  [0.0125, 'double', '1.25E-2'],
  [1e21, 'double', '1.0E21'],
])('reads the JSON value %j under xsd:%s', async (value, type, text) => {
  const document = { '@id': 'e:s', 'e:p': { '@value': value, '@type': `xsd:${type}` } };
  const { statements } = await read({ '@context': { xsd: NAMESPACES.xsd }, ...document });
  expect(statements).toEqual([`e:s e:p "${text}"^^<${NAMESPACES.xsd}${type}>`]);
});

it('keeps every digit of a long integer beside its type, and reports one that it rounds', async () => {
  const long = '12345678901234567891';
  const values = `{"@value":${long},"@type":"e:a"}, {"@type": "e:b", "@value": -${long}}, ${long}`;
  const { statements, notices } = await readText('jsonld', `{"@id":"e:s","e:p":[${values}]}`);
  expect(statements.slice(0, 2)).toEqual([`e:s e:p "${long}"^^<e:a>`, `e:s e:p "-${long}"^^<e:b>`]);
  expect(notices).toEqual([expect.stringMatching(/rounded.*: 1/)]);
});

it('gives a JSON value its datatype', async () => {
  const { quads } = await read({ '@id': 'e:s', 'e:p': [true, 5, 8.2] });
  const typed = (text, type) => `"${text}"^^<${NAMESPACES.xsd}${type}>`;
  expect(quads.map((quad) => quad[2])).toEqual([typed(true, 'boolean'), typed(5, 'integer'), typed('8.2E0', 'double')]);
});

it('reads a number that is too large for a double as infinite', async () => {
  const { quads } = await readText('jsonld', '{"@id":"e:s","e:p":-1e999}');
  expect(quads[0][2]).toBe(`"-INF"^^<${NAMESPACES.xsd}double>`);
});

it('writes a JSON literal in its canonical form', async () => {
  const context = { p: { '@id': 'e:p', '@type': '@json' } };
  const p = { b: ['', '#', '@x', [[1], [2]]], 'a: b': 'c: d', 9: null, 10: { '@context': { a: { b: 1 } } } };
  const { quads } = await read({ '@context': context, '@id': 'e:s', p });
  const text = '{"10":{"@context":{"a":{"b":1}}},"9":null,"a: b":"c: d","b":["","#","@x",[[1],[2]]]}';
  expect(quads[0][2]).toBe(`${JSON.stringify(text)}^^<${RDF.JSON}>`);
});

it('keeps an IRI with a space that IRIs allow, and text that looks like an IRI or a keyword', async () => {
  const iri = 'http://ex.org/a\u3000b';
  const { statements } = await read({ '@id': iri, [iri]: ['note: a b', '@handle', ''] }, { base: 'https://base/' });
  expect(statements).toEqual(['"note: a b"', '"@handle"', '""'].map((text) => `${iri} ${iri} ${text}`));
});

it('joins arrays in an array, unless a context makes them lists', async () => {
  const document = { '@context': { list: { '@id': 'e:p', '@container': '@list' } }, '@id': 'e:s' };
  const points = [['a'], [['b', 'c']]];
  expect((await read({ ...document, 'e:p': points })).quads.map((quad) => quad[2])).toEqual(['"a"', '"b"', '"c"']);
  expect((await read({ ...document, list: points })).quads.filter((quad) => quad[2] === RDF.nil)).toHaveLength(4);
});

it('keeps a string that has a direction', async () => {
  const values = [
    { '@value': 'a', '@language': 'ar', '@direction': 'rtl' },
    { '@value': 'b', '@direction': 'ltr' },
    'c',
  ];
  const { statements } = await read({ '@context': { '@direction': 'rtl' }, '@id': 'e:s', 'e:p': values });
  expect(statements).toEqual(['e:s e:p "a"@ar', 'e:s e:p "b"', 'e:s e:p "c"']);
});

it('reads graphs, lists and blank nodes alike on every read', async () => {
  const document = { '@graph': [{ '@id': '_:a b', 'e:p': { '@list': ['😀'] } }], '@id': 'g' };
  const { statements } = await read(document, { base: 'http://ex.org/' });
  expect(statements.toSorted()).toEqual([
    `_:a0 ${RDF.first} "😀" http://ex.org/g`,
    `_:a0 ${RDF.rest} ${RDF.nil} http://ex.org/g`,
    '_:ba_20_b e:p _:a0 http://ex.org/g',
  ]);
  expect((await read(document, { base: 'http://ex.org/' })).statements).toEqual(statements);
});

it('keeps each cell of a nested list in the graph of its owner', async () => {
  const node = { '@id': 'e:s', 'e:p': { '@list': [1, { '@list': [2, 3] }] } };
  const { quads } = await read([node, { '@id': 'e:g', '@graph': [node] }]);
  expect(quads.map((quad) => quad[3]).sort()).toEqual([...Array(9).fill(''), ...Array(9).fill('e:g')]);
});

it('reads a document of many batches', async () => {
  const nodes = Array.from({ length: 5000 }, (_, n) => ({ url: `e:u${n}`, '@type': 'Person', '@id': `e:${n}` }));
  const { statements } = await read({ '@graph': nodes, '@context': 'https://schema.org' });
  expect(new Set(statements).size).toBe(10_000);
});

it.each([
  ['a named graph', (nodes) => ({ '@id': 'e:g', '@graph': nodes }), 'e:g'],
  ['a blank graph', (nodes) => [{ '@graph': nodes }], '_:a0'],
  ['arrays in an array', (nodes) => [nodes.slice(0, 10), nodes.slice(10)], ''],
])('keeps the blank nodes and the graph of a long document that is %s', async (_, wrap, graph) => {
  const { quads } = await read(wrap(Array.from({ length: 4000 }, () => ({ 'e:p': { '@id': '_:o' } }))));
  const distinct = (position) => [...new Set(quads.map((quad) => quad[position]))];
  expect([distinct(0).length, distinct(2), distinct(3)]).toEqual([4000, ['_:bo'], [graph]]);
});

it.each([
  [{ '@id': null }, ['_:a0'], 0, 0],
  [{ '@id': 'e:a', type: null }, ['e:a'], 0, 0],
  [{ '@id': 'e:a', '@type': [null, 7] }, ['e:a'], 1, 0],
  [{ id: 'e:a', '@id': 'e:a' }, ['e:a'], 0, 0],
  [{ id: 7, '@id': 'e:a' }, ['e:a'], 0, 1],
  [{ id: 7 }, [], 1, 0],
  [{ '@id': ['e:a'] }, [], 1, 0],
])('reads the rest of a page that has %j', async (author, authors, rejections, noticeCount) => {
  const page = { '@context': 'https://schema.org', '@id': 'e:s', position: 7, author };
  const { quads, rejected, notices } = await read(page, { base: 'http://ex.org/' });
  expect(quads.map((quad) => quad[2]).sort()).toEqual([`"7"^^<${NAMESPACES.xsd}integer>`, ...authors]);
  expect([rejected.length, notices.length]).toEqual([rejections, noticeCount]);
});

it('mends no key that a context defines as a property', async () => {
  const page = { '@context': ['https://schema.org', { id: 'e:id' }], '@id': 'e:s', '@type': null, id: 7 };
  expect((await read(page)).statements).toEqual([`e:s e:id "7"^^<${NAMESPACES.xsd}integer>`]);
});

it('reads after a byte order mark', async () => {
  expect((await readText('jsonld', '\uFEFF{"@id":"e:s","e:p":"v"}')).statements).toEqual(['e:s e:p "v"']);
});

it.each([
  ['{"@id":"e:s",\n"e:p":"v"', 'invalid-input', /line 2: the file is truncated/],
  ['{"@reverse":5}', 'invalid-input', /not valid JSON-LD: .*@reverse.* Found: 5/],
  ['{"e:s":{"e:p":[{"type":"uri","value":"e:o"}]}}', 'invalid-input', /this is RDF\/JSON/],
  ['"text"', 'invalid-input', /an object or an array/],
  ['['.repeat(100_000) + ']'.repeat(100_000), 'limit-exceeded', /nest/],
])('gives up a document that cannot be read whole (%#)', async (text, code, message) => {
  await expect(readText('jsonld', text)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});
