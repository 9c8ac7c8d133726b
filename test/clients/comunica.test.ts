import { Parser, Store } from 'n3';
import { expect, it } from 'vitest';
import { openForTest } from '../support/backends.js';
import { describeNeeding } from '../support/needs.js';
import { LABEL, Q42, TURTLE } from './support.js';

const comunica = await import('@comunica/query-sparql-rdfjs-lite').catch(() => undefined);

describeNeeding('@comunica/query-sparql-rdfjs-lite', comunica, 'Comunica', () => {
  const engine = new comunica.QueryEngine();
  const text = `${TURTLE} :graph { :fan :likes :adams }`;

  async function rows(source, query) {
    const bindings = await engine.queryBindings(`PREFIX : <http://ex.org/> ${query}`, { sources: [source] });
    return (await bindings.toArray()).map((row) =>
      Object.fromEntries([...row].map(([name, term]) => [name.value, term.value])),
    );
  }

  async function loaded() {
    const registry = await openForTest(':memory:');
    await registry.import({ text, name: 'data.trig' });
    return registry;
  }

  it.each([
    'SELECT ?label ?year { ?a owl:sameAs ?b ; rdfs:label ?label OPTIONAL { ?b :born ?year } } ORDER BY ?year',
    'SELECT ?place { :adams owl:sameAs*/:lived/:in ?place }',
    'SELECT ?p (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?p ORDER BY ?p',
    'SELECT ?g ?s { GRAPH ?g { ?s ?p ?o } }',
  ])('finds in a registry what it finds in an n3 Store: %s', async (query) => {
    const expected = await rows(new Store(new Parser().parse(text)), query);
    expect(expected).not.toEqual([]);
    expect(await rows(await loaded(), query)).toEqual(expected);
  });

  it('joins across equivalents in the merged view', async () => {
    const query = 'SELECT * { GRAPH :graph { :fan :likes ?who } ?who rdfs:label ?label ; :born ?year }';
    expect(await rows((await loaded()).view('merged'), query)).toEqual([{ who: Q42, label: LABEL, year: '1952' }]);
  });
});
