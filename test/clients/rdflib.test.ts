import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { describeNeeding } from '../support/needs.js';
import { LABEL, ODD_URI, Q42, run, useServer } from './support.js';

const PYTHON = '/usr/bin/python3';
const hasRdflib = spawnSync(PYTHON, ['-c', 'import rdflib']).status === 0;
const IMPORTS = `
import json, sys
from rdflib import Graph, OWL, RDFS, URIRef
from rdflib.plugins.stores.sparqlstore import SPARQLStore
`;

const python = async (program, ...words) => JSON.parse(await run(PYTHON, '-c', IMPORTS + program, ...words));

describeNeeding("Debian's python3-rdflib", hasRdflib, 'rdflib', () => {
  const served = useServer();

  it('dereferences a thing, in a format of its own choice or a given one', async () => {
    const program = `
graphs = [Graph().parse(sys.argv[1], format=name) for name in [None, 'turtle', 'json-ld']]
graphs.append(Graph().parse(sys.argv[1], format='nt'))
adams = URIRef('http://ex.org/adams')
print(json.dumps([[graph.value(adams, RDFS.label), sorted(graph.objects(adams, OWL.sameAs))] for graph in graphs]))`;
    expect(await python(program, served.thing)).toEqual(Array(4).fill([LABEL, [ODD_URI, Q42]]));
  });

  it('uses the endpoint as a store, by each method and result format', async () => {
    const program = `
def read(method, result):
    graph = Graph(SPARQLStore(sys.argv[1], method=method, returnFormat=result, context_aware=False))
    adams = URIRef('http://ex.org/adams')
    born = [year.toPython() for year in graph.objects(None, URIRef('http://ex.org/born'))]
    return [len(graph), graph.value(adams, RDFS.label), born, graph.query('ASK { ?s ?p "London" }').askAnswer]
print(json.dumps([read(method, result) for method in ['GET', 'POST', 'POST_FORM'] for result in ['xml', 'json']]))`;
    expect(await python(program, `${served.url}/sparql`)).toEqual(Array(6).fill([6, LABEL, [1952], true]));
  });

  it('constructs a graph from the merged view', async () => {
    const program = `
store = SPARQLStore(sys.argv[1], context_aware=False, params={'view': 'merged'})
graph = store.query('DESCRIBE <http://ex.org/adams>').graph
print(json.dumps([len(graph), graph.value(URIRef(sys.argv[2]), RDFS.label)]))`;
    expect(await python(program, `${served.url}/sparql`, Q42)).toEqual([3, LABEL]);
  });
});
