import fc from 'fast-check';
import { IriValidationStrategy, validateIri } from 'validate-iri';
import { expect, it } from 'vitest';
import { assertStorable, canonicalize, createUriRules, namespaceRule, parseUri } from '../../src/uri/index.js';
import { errorOf, succeeds } from './outcomes.js';

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns: 3000 });
const oneOf = (words) => fc.constantFrom(...words.split(' '));
const joined = (piece) => fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''));

const start = oneOf(
  'http://e.org/ http://e.org HTTPS://Me@E.org:443/ http://Bücher.de/ http://%41%c3%BC.de/ http://[::A]:/ http:// a: a:/ ' +
    'file:/// urn:X: urn:UUID: mailto:A@ doi:10.1/ https://dx.doi.org/10.1/ https://dbpedia.org/resource/ ' +
    'http://de.dbpedia.org/data/ http://en.m.wikipedia.org/wiki/ https://viaf.org/viaf/1 http://f.org/ http://g.org/?z&id=',
);
const piece = oneOf('a B 1 01 / / . .. .ttl ? & = # : @ + , ( ü 𐌀 %2e %2F %28 %41 %25 %c3%bc %C3 %BC %EE%80%80');
const uris = fc
  .tuple(start, joined(piece))
  .map((parts) => parts.join(''))
  .filter((uri) => succeeds(() => parseUri(uri)));
const strings = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .tuple(start, joined(fc.oneof(piece, fc.string({ maxLength: 1 }), oneOf('% [ ] \uD800 \uFFFE \uE000'))))
    .map((parts) => parts.join('')),
);

const CONFIGURATIONS = {
  'built-in rules': {},
  'some rules off': { disabledRules: ['escape-case', 'dot-segments', 'urn'] },
  'namespaces that chain and cycle': {
    rules: [
      namespaceRule('http://f.org/', ['http://e.org/', 'http://g.org/?z&id=', 'urn:x:']),
      namespaceRule('https://dbpedia.org/resource/', ['http://f.org/', 'http://dbpedia.org/resource/']),
    ],
  },
};

it('canonicalising is idempotent, and never changes a path or a fragment', () => {
  holds(uris, (uri) => {
    const canonical = canonicalize(uri);
    const { path, fragment } = parseUri(uri);
    expect(canonicalize(canonical)).toBe(canonical);
    expect(parseUri(canonical)).toMatchObject({ path, fragment });
  });
});

it('any order of distinct query names gives one result', () => {
  const names = fc.uniqueArray(joined(oneOf('p P 0 1 2 10 - é 𐌀 ﬁ %2F')), { minLength: 2 });
  const orders = names.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  holds(orders, (both) => {
    const [a, b] = both.map((order) => canonicalize(`http://e.org/?${order.map((name) => `${name}=1`).join('&')}`));
    expect(a).toBe(b);
  });
});

it('validity agrees with validate-iri', () => {
  // The oracle takes exponential time to refuse, so the texts are short.
  const tail = fc.array(
    fc.oneof(fc.string({ minLength: 1, maxLength: 1 }), oneOf('a / ? # % %41 [ ü 𐌀 \uD800 \uFFFE \uE000')),
    { maxLength: 4 },
  );
  holds(fc.tuple(oneOf('a a: A: a:/ http://e/ http://e? a://[::1] a://u@e:1/'), tail), ([head, pieces]) => {
    const text = head + pieces.join('');
    // The oracle lets a path start with "//", so it accepts a bad authority as a path.
    fc.pre(!/^[^/]*:\/\/(?!e[/?]|u@e:1\/|\[)/.test(text));
    expect(succeeds(() => parseUri(text))).toBe(validateIri(text, IriValidationStrategy.Strict) === undefined);
  });
});

it.each(Object.entries(CONFIGURATIONS))('any string gives a result or a typed error, with %s', (_, options) => {
  const { identify } = createUriRules(options);
  holds(strings, (text) => {
    const code = errorOf(() => assertStorable(text))?.code;
    const expected = code === 'invalid-uri' ? code : undefined;
    expect(errorOf(() => identify(text))?.code).toBe(expected);
    expect(errorOf(() => canonicalize(text))?.code).toBe(expected);
  });
});

it.each(Object.entries(CONFIGURATIONS))('a URI, its canonical form and its key agree, with %s', (_, options) => {
  const { identify, trace } = createUriRules(options);
  holds(uris, (uri) => {
    const { canonical, key, match } = identify(uri);
    expect(canonical).toBe(canonicalize(uri));
    expect(identify(canonical)).toEqual({ canonical, key, match });
    expect(identify(key)).toEqual({ canonical: key, key, match });
    // The trace takes none of the short cuts.
    expect(trace(uri).at(-1)?.result ?? uri).toBe(key);
    if (match?.topic) expect(identify(match.topic).key).toBe(match.topic);
  });
});
