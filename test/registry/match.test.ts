import { DataFactory, Store, Writer } from 'n3';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openRegistry } from '../../src/index.js';
import { seeded } from '../support/random.js';

const { namedNode, literal, quad, defaultGraph, variable } = DataFactory;
const ex = (name) => namedNode(`http://ex.org/${name}`);
const SAME_AS = namedNode('http://www.w3.org/2002/07/owl#sameAs');
const POSITIONS = ['subject', 'predicate', 'object', 'graph'];

const lines = (quads) => quads.map((one) => POSITIONS.map((position) => one[position].id).join(' ')).sort();
const found = async (source, ...pattern) => lines(await source.match(...pattern).toArray());
const load = (registry, quads, source) =>
  registry.import({ text: new Writer({ format: 'N-Quads' }).quadsToString(quads), name: 'data.nq' }, { source });

/** Statements with a hub at each end, a rare predicate and a rare graph, links, and a second spelling of some URIs. */
function randomQuads(random, count) {
  const things = Math.ceil(count / 6);
  const thing = () => namedNode(`http://${random(10) ? 'ex' : 'EX'}.org/t${random(things)}`);
  const value = () => [literal(`v${random(things)}`), literal('a "b"\n', 'en'), literal('1', ex('type'))][random(3)];
  const graph = () => (random(100) ? [defaultGraph(), defaultGraph(), ex('g1'), ex('g2')][random(4)] : ex('rare'));
  return Array.from({ length: count }, () => {
    if (random(16) === 0) return quad(thing(), SAME_AS, thing(), graph());
    const object = [thing, thing, value, () => ex('t1')][random(4)]();
    return quad(random(5) ? thing() : ex('t0'), random(100) ? ex(`p${random(3)}`) : ex('rare'), object, graph());
  });
}

/** Each of the 16 ways to leave positions open. */
const shapesOf = (sample) =>
  Array.from({ length: 16 }, (_, given) =>
    POSITIONS.map((position, i) => (given & (1 << i) ? sample[position] : null)),
  );

/** What stands for each term once links and spellings are applied. The registry is asked only which member it prefers. */
async function standIns(registry, quads) {
  const parents = new Map();
  const rootOf = (uri) => (parents.has(uri) ? rootOf(parents.get(uri)) : uri);
  const clusterOf = (term) => rootOf(term.value.replace('EX', 'ex'));
  for (const { subject, object } of quads.filter(({ predicate }) => predicate.equals(SAME_AS))) {
    if (clusterOf(subject) !== clusterOf(object)) parents.set(clusterOf(subject), clusterOf(object));
  }
  const ends = quads.flatMap(({ subject, object }) => [subject, object]).filter((end) => end.termType === 'NamedNode');
  const roots = [...new Set(ends.map(clusterOf))];
  const preferred = new Map((await registry.resolveMany(roots)).map(({ uri, preferred }) => [uri, preferred]));
  return (term) => (term?.termType === 'NamedNode' ? namedNode(preferred.get(clusterOf(term))) : term);
}

describe.each([
  { seed: 1, count: 30, samples: 6 },
  { seed: 2, count: 400, samples: 6 },
  { seed: 3, count: 24_000, samples: 0 },
])('$count random statements from overlapping sources', ({ seed, count, samples }) => {
  const random = seeded(seed).below;
  const quads = randomQuads(random, count);
  const pick = () => quads[random(count)];
  const patterns = [
    ...Array.from({ length: samples }, pick),
    ...Array.from({ length: samples }, () => quad(pick().subject, pick().predicate, pick().object, pick().graph)),
    ...(samples ? [] : [quad(ex('t0'), ex('p0'), ex('t1')), quad(ex('t0'), ex('rare'), ex('t1'), ex('rare'))]),
  ].flatMap(shapesOf);
  const distinctPatterns = [...new Map(patterns.map((pattern) => [JSON.stringify(pattern), pattern])).values()];
  let registry;

  beforeAll(async () => {
    registry = await openRegistry(':memory:');
    await load(registry, quads.slice(0, count * 0.7), 'first');
    await load(registry, [...randomQuads(random, 30), ...quads.slice(0, 10)], 'dropped');
    await load(registry, quads.slice(count * 0.4), 'second');
    await registry.dropSource('dropped');
  });
  afterAll(() => registry.close());

  async function expectMatches(source, pattern, expected) {
    expect((await found(source, ...pattern)).join('\n'), JSON.stringify(pattern)).toBe(lines(expected).join('\n'));
    const counted = await source.countQuads(...pattern);
    if (expected.length <= 10_000) expect(counted, JSON.stringify(pattern)).toBe(expected.length);
    else expect(counted).toBeGreaterThanOrEqual(expected.length);
  }

  it('matches and counts as an n3 Store does', async () => {
    const store = new Store(quads);
    for (const pattern of distinctPatterns) await expectMatches(registry, pattern, store.getQuads(...pattern));
  });

  it('merges all graphs into the default one on request', async () => {
    const store = new Store(quads.map(({ subject, predicate, object }) => quad(subject, predicate, object)));
    const source = registry.view('asserted', { unionDefaultGraph: true });
    for (const pattern of distinctPatterns.filter(([, , , graph]) => defaultGraph().equals(graph))) {
      await expectMatches(source, pattern, store.getQuads(...pattern));
    }
  });

  it('has a merged view with one URI for each cluster, for patterns read at once from a snapshot', async () => {
    const standIn = await standIns(registry, quads);
    const store = new Store(
      quads
        .filter(({ predicate }) => !predicate.equals(SAME_AS))
        .map(({ subject, predicate, object, graph }) => quad(standIn(subject), predicate, standIn(object), graph)),
    );
    const snapshot = await registry.snapshot();
    onTestFinished(() => snapshot.release());
    const check = ([subject, predicate, object, graph]) => {
      const expected = store
        .getQuads(standIn(subject), predicate, standIn(object), graph)
        .map((one) => quad(subject ?? one.subject, one.predicate, object ?? one.object, one.graph));
      return expectMatches(snapshot.view('merged'), [subject, predicate, object, graph], expected);
    };
    await Promise.all(distinctPatterns.map(check));
  });
});

describe('match', () => {
  async function registryOf(turtle) {
    const registry = await openRegistry(':memory:');
    onTestFinished(() => registry.close());
    const text = `@prefix : <http://ex.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . ${turtle}`;
    await registry.import({ text, name: 'data.ttl' });
    return registry;
  }

  it('takes a variable as open, and finds nothing for a term that cannot be stored', async () => {
    const registry = await registryOf(':a :p :b .');
    expect(await found(registry, variable('s'), variable('p'), variable('o'), variable('g'))).toHaveLength(1);
    const odd = [namedNode(''), namedNode('a b'), literal('x'), ex('absent'), quad(ex('a'), ex('p'), ex('b'))];
    for (const source of [registry, registry.view('merged')]) {
      for (const pattern of odd.flatMap((term) => POSITIONS.map((_, i) => [...Array(i).fill(null), term]))) {
        expect([await found(source, ...pattern), await source.countQuads(...pattern)]).toEqual([[], 0]);
      }
    }
  });

  it('takes no string for a wildcard', async () => {
    await expect(found(await registryOf(':a :p :b .'), 'http://ex.org/none')).rejects.toThrow('RDF/JS terms');
  });

  it('follows the blank nodes that it gives out, and merges them like any member', async () => {
    const registry = await registryOf(':a :p _:x . _:x :q 1 ; owl:sameAs _:y . _:y :q 2 . _:z owl:sameAs :a ; :q 3 .');
    const values = async (source, subject) =>
      (await source.match(subject, ex('q')).toArray()).map(({ object }) => object.value).sort();
    const [{ object: blank }] = await registry.match(ex('a'), ex('p')).toArray();
    expect(await values(registry, blank)).toEqual(['1']);
    expect(await values(registry.view('merged'), blank)).toEqual(['1', '2']);
    expect(await values(registry.view('merged'), ex('a'))).toEqual(['3']);
  });

  it('keeps a held link in the merged view', async () => {
    const registry = await registryOf(':a owl:sameAs :b ; owl:differentFrom :b . :c owl:sameAs :d .');
    expect(await registry.view('merged').countQuads(ex('a'), SAME_AS, ex('b'))).toBe(1);
    expect(await registry.view('merged').countQuads(null, SAME_AS)).toBe(1);
  });

  it('reaches every member of a cluster of several pages', async () => {
    const members = Array.from({ length: 2500 }, (_, i) => `:m${i} owl:sameAs :m${i + 1} ; :p ${i} .`);
    const registry = await registryOf(members.join('\n'));
    expect(await found(registry.view('merged'), ex('m2000'))).toHaveLength(2500);
  });

  it('shows a snapshot no later write, and ends its streams on release', async () => {
    const registry = await registryOf(':a :p 1 . :b :p 2 .');
    const snapshot = await registry.snapshot();
    await registry.link(ex('a').value, ex('b').value);
    expect(await snapshot.view('merged').countQuads(ex('a'))).toBe(1);
    expect(await snapshot.preferred([ex('b').value, 'no uri'])).toEqual([ex('b').value, 'no uri']);
    expect(await registry.view('merged').countQuads(ex('a'))).toBe(2);
    const unread = snapshot.view('asserted').match();
    await snapshot.release();
    await expect(unread.toArray()).rejects.toThrow();
  });
});
