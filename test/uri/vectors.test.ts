import { readFileSync, readdirSync } from 'node:fs';
import { Parser } from 'n3';
import { expect, it } from 'vitest';
import { assertStorable, canonicalize, createUriRules, parseUri, resolveReference } from '../../src/uri/index.js';
import { describeWithSharedData, sharedData } from '../support/needs.js';
import { succeeds } from './outcomes.js';

const read = (name) => JSON.parse(readFileSync(sharedData('uri-vectors', name), 'utf8'));

const IS_AN_IRI = 'Referent takes IRIs wherever it takes URIs';
const IS_NO_IRI = 'RFC 3987 does not allow this character, which WHATWG maps or ignores';

/** Where Referent's answer differs from a vector's, and why. */
const DEPARTURES = {
  uri: { 'https://example.org/foobar®.txt': IS_AN_IRI },
  'uri-reference': { '/foobar®.txt': IS_AN_IRI },
  toascii: { '<\u00AD\u0338': IS_NO_IRI, '>\u00AD\u0338': IS_NO_IRI, '<\u0338': IS_NO_IRI, '>\u0338': IS_NO_IRI },
  rfc8141: { 'urn:example:a123,z456#789': 'A fragment names something else, in a URN as in any URI' },
};
const departuresOf = (suite) => Object.keys(DEPARTURES[suite] ?? {}).sort();

// One literal spells a character as two surrogate escapes, which n3 refuses.
const withoutLiteralEscapes = (text) => text.replace(/"(?:\\uD[89A-F]\w\w)+"/g, '""');

describeWithSharedData('published URI vectors', () => {
  it.each(['uri', 'iri', 'uri-reference', 'iri-reference'])('agrees on the validity of each %s', (suite) => {
    const parse = suite.endsWith('reference') ? (text) => resolveReference(text, 'http://example.org/') : parseUri;
    const cases = read(`json-schema/${suite}.json`)
      .flatMap((group) => group.tests)
      .filter(({ data }) => typeof data === 'string');
    const differing = cases.filter(({ data, valid }) => succeeds(() => parse(data)) !== valid);
    expect(cases.length).toBeGreaterThan(5);
    expect(differing.map(({ data }) => data).sort()).toEqual(departuresOf(suite));
  });

  it('gives hosts their IDNA form', () => {
    const cases = read('toascii.json').filter(({ input }) => input !== undefined);
    const differing = cases.filter(({ input, output }) => {
      const uri = `https://${input}/x`;
      return output === null
        ? succeeds(() => canonicalize(uri))
        : !succeeds(() => canonicalize(uri)) || canonicalize(uri) !== `https://${output}/x`;
    });
    expect(cases.length).toBeGreaterThan(50);
    expect(differing.map(({ input }) => input).sort()).toEqual(departuresOf('toascii'));
  });

  it('resolves references', () => {
    const cases = read('iri-resolution.json');
    expect(cases).toHaveLength(136);
    expect(cases.map(({ ref, base }) => resolveReference(ref, base))).toEqual(cases.map(({ expected }) => expected));
  });

  it('finds the URN classes of RFC 8141', () => {
    const { identify } = createUriRules();
    const { classes } = read('rfc8141-equivalence.json');
    const differing = classes.flatMap((urns) => urns.filter((urn) => identify(urn).key !== identify(urns[0]).key));
    expect(differing).toEqual(departuresOf('rfc8141'));
    expect(new Set(classes.map(([urn]) => identify(urn).key)).size).toBe(classes.length);
  });

  it('can store every IRI that the W3C RDF suites expect', () => {
    const iris = readdirSync(sharedData('w3c-rdf-tests'), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.n[tq]$/.test(file) && !/bad|error/.test(file))
      .flatMap((file) =>
        new Parser().parse(withoutLiteralEscapes(readFileSync(sharedData('w3c-rdf-tests', file), 'utf8'))),
      )
      .flatMap(({ subject, predicate, object, graph }) => [subject, predicate, object, graph])
      .filter((term) => term.termType === 'NamedNode');
    expect(iris.length).toBeGreaterThan(1000);
    expect(iris.map((term) => term.value).filter((iri) => !succeeds(() => assertStorable(iri)))).toEqual([]);
  });
});
