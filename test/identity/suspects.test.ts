import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { namespaceOf } from '../../src/identity/suspects/namespaces.js';
import { DOUBTFUL_SCORE, reviewCluster } from '../../src/identity/suspects/review-cluster.js';

const member = (uri, facts = {}) => ({ uri, retired: false, labels: [], ...facts });
const link = (subject, object, facts = {}) => ({
  subject,
  object,
  returned: true,
  sources: 1,
  confidence: 1,
  curated: false,
  ...facts,
});
const range = (length) => Array.from({ length }, (_, at) => at);
const clique = (first, size) => range(size).flatMap((a) => range(a).map((b) => link(first + a, first + b)));
const codes = ({ reasons }) => reasons.map(({ code }) => code);
const messages = ({ reasons }) => reasons.map(({ message }) => message);

/** One identifier for the thing from each of several hosts. */
const thing = (id, size, firstHost = 0) =>
  range(size).map((at) => member(`http://host${firstHost + at}.example/${id}`));
const twoThings = (joins, firstHost = 0) => ({
  members: [...thing(1, 6), ...thing(2, 8, firstHost)],
  links: [...joins, ...clique(0, 6), ...clique(6, 8)],
});
const reviewPair = (a, b, facts) => reviewCluster({ members: [a, b], links: [link(0, 1, facts)] }).links[0];
const plainPair = (facts) => reviewPair(...thing(1, 2), facts);

describe('two dense communities', () => {
  it('doubts only the bridge, and shows the groups largest first', () => {
    const { links, communities, groups } = reviewCluster(twoThings([link(0, 7)]));
    expect(links.filter(({ score }) => score >= DOUBTFUL_SCORE)).toEqual([links[0]]);
    expect(messages(links[0])[0]).toBe(
      'It is the only link between communities of 6 and 8 members, which have different identifiers in 6 namespaces.',
    );
    expect(groups).toEqual([...Array(6).fill(1), ...Array(8).fill(0)]);
    expect(communities).toEqual(groups);
  });

  it('doubts a bridge less when no namespace is on both sides', () => {
    const [apart] = reviewCluster(twoThings([link(0, 7)], 100)).links;
    expect(codes(apart)[0]).toBe('bridge');
    expect(apart.score).toBeLessThan(reviewCluster(twoThings([link(0, 7)])).links[0].score);
  });

  it('cuts a member that is linked to both from the side where it has fewer links', () => {
    const { links, groups } = reviewCluster(twoThings([link(6, 1), link(6, 2)]));
    expect(groups[6]).toBe(groups[7]);
    expect(groups[6]).not.toBe(groups[1]);
    expect(links.filter((reviewed) => codes(reviewed).includes('straddler')).length).toBeGreaterThan(2);
  });

  it('keeps a curated bridge', () => {
    const { links, groups } = reviewCluster(twoThings([link(0, 7, { curated: true })]));
    expect(links[0].score).toBeLessThan(plainPair().score);
    expect(new Set(groups)).toEqual(new Set([0]));
  });
});

describe('small clusters', () => {
  const star = (facts) => ({
    members: [
      member('http://hub.example/1'),
      member('http://viaf.org/viaf/1', { authority: 'viaf' }),
      member('http://viaf.org/viaf/2', { authority: 'viaf', ...facts }),
      member('http://other.example/1'),
    ],
    links: [link(0, 1), link(0, 2), link(0, 3)],
  });

  it('doubts the links to two identifiers of one authority', () => {
    const { links } = reviewCluster(star());
    expect(links.map((reviewed) => codes(reviewed).includes('same-authority'))).toEqual([true, true, false]);
    expect(messages(links[0])[0]).toBe(
      'http://viaf.org/viaf/1 is one of 2 identifiers from viaf.org/viaf that are linked together.',
    );
    expect(links[0].score).toBeGreaterThan(links[2].score);
  });

  it('expects a retired identifier beside a live one', () => {
    expect(reviewCluster(star({ retired: true })).links.flatMap(codes)).not.toContain('same-authority');
  });

  it.each([
    ['not-returned', { returned: false }, {}],
    ['single-source', {}, { sources: 2 }],
    ['low-confidence', { confidence: 0.6 }, {}],
  ])('raises the score for %s', (code, worse, better) => {
    expect(codes(plainPair(worse))).toContain(code);
    expect(codes(plainPair(better))).not.toContain(code);
    expect(plainPair(worse).score).toBeGreaterThan(plainPair(better).score);
  });

  it('doubts a link to a disambiguation page', () => {
    const page = member('http://dbpedia.org/resource/Mercury_(disambiguation)');
    expect(codes(reviewPair(page, member('http://a.example/1')))[0]).toBe('ambiguous-name');
  });

  it('reviews a lone member', () => {
    expect(reviewCluster({ members: thing(1, 1), links: [] })).toEqual({ links: [], communities: [0], groups: [0] });
  });
});

describe('names', () => {
  it.each([
    [['Douglas Adams'], ['Adams, Douglas (1952-2001)'], false],
    [['Zürich'], ['ZURICH'], false],
    [['Moscow'], ['Москва'], false],
    [['Germany', 'Deutschland'], ['Deutschland'], false],
    [['Berlin'], [], false],
    [['Berlin'], ['Jersey City'], true],
    [['Москва'], ['Берлин'], true],
    [['Michael J. Fox'], ['Fox, Michael, 1961-'], false],
    [['Ptolemy II'], ['Ptolemy III'], true],
    [[...'abcdefgh'].map((letter) => `A${letter}`).concat('Zurich'), ['Zurich'], false],
  ])('labels %j and %j disagree: %s', (first, second, disagree) => {
    const reviewed = reviewPair(
      member('http://a.example/1', { labels: first }),
      member('http://b.example/1', { labels: second }),
    );
    expect(codes(reviewed).includes('names-disagree')).toBe(disagree);
  });

  it.each([
    ['Z%C3%BCrich', false],
    ['Q72', false],
    ['72#this', false],
    ['Bad%E0', false],
    ['Jersey_City', true],
  ])('the local names Zurich and %s disagree: %s', (name, disagree) => {
    const reviewed = reviewPair(member('http://a.example/Zurich'), member(`http://b.example/${name}`));
    expect(codes(reviewed).includes('names-disagree')).toBe(disagree);
  });
});

it.each([
  ['http://library.example/data/people/ada#me', 'library.example/data/people'],
  ['http://library.example/people/1815/about', 'library.example/people'],
  ['https://resolver.example/umls:C0011849', 'resolver.example/umls:'],
  ['https://www.wikidata.org/entity/Q42', 'wikidata.org/entity'],
  ['https://sws.geonames.org/2950159/', 'sws.geonames.org'],
  ['http://purl.obolibrary.org/obo/MONDO_0005148', 'purl.obolibrary.org/obo/MONDO_'],
  ['urn:isbn:0345391802', 'urn:isbn:'],
  ['urn:uuid:6e8bc430-9c3a-11d9-9669-0800200c9a66', undefined],
  ['_:b1', undefined],
])('the namespace of %s is %s', (uri, namespace) => expect(namespaceOf(member(uri))).toBe(namespace));

describe('any cluster', () => {
  const facts = fc.record({ returned: fc.boolean(), sources: fc.integer({ min: 1, max: 3 }), curated: fc.boolean() });
  const names = ['Berlin', 'Tirana', 'Halle_(disambiguation)', '7'];
  const graphs = fc
    .array(fc.tuple(fc.nat(), fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), facts), {
      minLength: 1,
      maxLength: 40,
      size: 'max',
    })
    .map((rows) => ({
      members: [
        member('_:root'),
        ...rows.map(([pick], at) => member(`http://host${pick % 7}.example/${at}/${names[pick % 4]}`)),
      ],
      links: rows.flatMap(([, earlier, linkFacts], at) =>
        [...new Set(earlier.map((pick) => pick % (at + 1)))].map((other) => link(at + 1, other, linkFacts)),
      ),
    }));
  const orderOf = (list) => fc.shuffledSubarray(range(list.length), { minLength: list.length });

  it('gets the same review in any order and direction', () => {
    const shuffles = graphs.chain((graph) =>
      fc.tuple(fc.constant(graph), orderOf(graph.members), orderOf(graph.links)),
    );
    fc.assert(
      fc.property(shuffles, ([graph, memberOrder, linkOrder]) => {
        const review = reviewCluster(graph);
        const shuffled = reviewCluster({
          members: memberOrder.map((at) => graph.members[at]),
          links: linkOrder
            .map((at) => graph.links[at])
            .map((old) => ({
              ...old,
              subject: memberOrder.indexOf(old.object),
              object: memberOrder.indexOf(old.subject),
            })),
        });
        expect(shuffled).toEqual({
          links: linkOrder.map((at) => review.links[at]),
          communities: memberOrder.map((at) => review.communities[at]),
          groups: memberOrder.map((at) => review.groups[at]),
        });
      }),
    );
  });

  it('has scores from 0 to 1, and groups that only doubtful links cross', () => {
    fc.assert(
      fc.property(graphs, (graph) => {
        const { links, groups } = reviewCluster(graph);
        graph.links.forEach(({ subject, object }, at) => {
          expect(links[at].score).toBeGreaterThanOrEqual(groups[subject] === groups[object] ? 0 : DOUBTFUL_SCORE);
          expect(links[at].score).toBeLessThanOrEqual(1);
          expect(messages(links[at]).join()).not.toMatch(/undefined|NaN/);
        });
      }),
    );
  });

  it.each([
    ['chain', (at) => link(at, at + 1)],
    ['star', (at) => link(0, at + 1)],
  ])('may be a %s of 150,000 links', (_, linkAt) => {
    const members = range(150_001).map((at) => member(`http://a.example/${at}`));
    expect(reviewCluster({ members, links: range(150_000).map(linkAt) }).links).toHaveLength(150_000);
  });
});
