import { existsSync, readFileSync } from 'node:fs';
import { Parser, Store } from 'n3';
import { sharedData } from './needs.js';

const MF = 'http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#';
const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';

export const W3C_SUITES = {
  ntriples: 'rdf-n-triples',
  nquads: 'rdf-n-quads',
  turtle: 'rdf-turtle',
  trig: 'rdf-trig',
  rdfxml: 'rdf-xml',
};

/**
 * The entries of a format's RDF 1.1 manifest, or none where the suites are missing. Each has `name`, the `path` of its
 * input, the `base` to read it with, `valid`, and for an evaluation test `expected()`, which gives RDF/JS quads.
 */
export function w3cTests(format) {
  const suite = W3C_SUITES[format];
  const home = `https://w3c.github.io/rdf-tests/rdf/rdf11/${suite}/`;
  const pathOf = (iri) => sharedData('w3c-rdf-tests', suite, iri.slice(home.length));
  const parse = (iri) => new Parser({ baseIRI: iri }).parse(readFileSync(pathOf(iri), 'utf8'));
  if (!existsSync(pathOf(`${home}manifest.ttl`))) return [];

  const manifest = new Store(parse(`${home}manifest.ttl`));
  const value = (subject, predicate) => manifest.getObjects(subject, predicate, null)[0];
  const entries = manifest.extractLists()[value(null, `${MF}entries`).value];
  return entries.map((entry) => {
    const base = value(entry, `${MF}action`).value;
    const result = value(entry, `${MF}result`)?.value;
    return {
      name: base.slice(home.length),
      path: pathOf(base),
      base,
      valid: !value(entry, `${RDF}type`).value.includes('Negative'),
      expected: result && (() => parse(result)),
    };
  });
}
