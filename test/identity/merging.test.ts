import { expect, it } from 'vitest';
import { settleByBars } from '../../src/identity/merging/barred.js';
import { findDoubts } from '../../src/identity/merging/doubts.js';
import { Parts } from '../../src/identity/merging/graph.js';
import { labelOf } from '../../src/identity/merging/labels.js';
import { Screen } from '../../src/identity/merging/screen.js';
import { settle, shapeOf } from '../../src/identity/merging/settle.js';
import { BLANK_SPACE, rarelyDuplicates } from '../../src/identity/spaces.js';
import { modelClusters } from '../support/merging-model.js';
import { seeded } from '../support/random.js';

const ROUNDS = Number(process.env.REFERENT_HISTORIES ?? 12) * 25;
const SPACES = [0, 2, 2, 3, 4, 4, 6, 8, BLANK_SPACE, BLANK_SPACE];

/** A connected component: a tree with some dense groups and stray links, and more or less of each kind of evidence. */
function randomComponent({ below, pick, chance }) {
  const size = 3 + below(11);
  const [labelled, guarded, weighed] = [pick([0, 0, 0.5]), pick([0, 0, 0.3]), pick([0, 0, 0.25])];
  // Spaces that come in turn give neighbouring groups the same ones, and so make rival communities.
  const spaceAt = chance(0.3) ? (_, at) => 2 + 2 * (at % 4) : () => pick(SPACES);
  const personhoods = pick([[0], [0], [0, 0, 0, 1, 1, 2]]);
  const members = Array.from({ length: size }, spaceAt).map((space) => ({
    space,
    rarelyDuplicated: rarelyDuplicates(space),
    personhood: pick(personhoods),
    hasRuledFamily: chance(0.2),
    registered: chance(0.1),
    labels: [0, 1]
      .filter(() => chance(labelled))
      .map(() =>
        labelOf(pick(['Ann', 'Ann Lee', 'Lee, Ann', 'Bo', 'Cy']), pick(['en', undefined, 'de']), below(2), chance(0.3)),
      ),
    guards: ['one', 'two'].filter(() => chance(guarded)),
  }));
  const pairs = members.slice(1).map((_, at) => [at + 1, below(at + 1)]);
  for (let stray = below(4); stray > 0; stray--) pairs.push([below(size), below(size)]);
  for (let from = 0, to; from < size; from = to) {
    to = Math.min(size, from + 3 + below(3));
    if (chance(0.4)) continue;
    for (let a = from; a < to; a++) for (let b = a + 1; b < to; b++) if (chance(0.95)) pairs.push([a, b]);
  }
  const claims = pairs
    .filter(([a, b]) => a !== b)
    .map((pair) => (chance(0.5) ? pair : pair.toReversed()))
    .map(([subject, object]) => ({
      subject,
      object,
      source: Number(chance(weighed)),
      curated: chance(weighed / 3),
      priority: Number(chance(weighed)),
      confidence: chance(weighed) ? 0.7 : 1,
    }));
  return { members, claims };
}

const shuffled = (values, { below }) =>
  values
    .map((value) => [below(1e9), value])
    .sort((x, y) => x[0] - y[0])
    .map(([, value]) => value);

/** By claim: the reason that it is held for, and how many links tie with it. */
function outcomeOf(component, careful = true) {
  const rulings = settle(component, careful);
  return component.claims.map(
    (claim) => rulings.has(claim) && `${rulings.get(claim).reason} ${rulings.get(claim).tied}`,
  );
}

function forRandomComponents(check) {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = seeded(seed);
    check(randomComponent(random), random, `seed ${seed}`);
  }
}

it('gives the clusters of the reference model, and meets every kind of evidence on the way', () => {
  const reasons = new Set();
  forRandomComponents((component, { chance }, seed) => {
    const careful = chance(0.85);
    const rulings = settle(component, careful);
    const parts = new Parts(component.members.length);
    for (const claim of component.claims) if (!rulings.has(claim)) parts.join(claim.subject, claim.object);
    const clusters = component.members.map((_, member) => parts.rootOf(member));
    expect(clusters, seed).toEqual(modelClusters(component, careful));
    for (const [{ subject, object, curated }, { reason, between }] of rulings) {
      expect(clusters[subject], seed).not.toBe(clusters[object]);
      if (reason !== 'rival-communities') expect(clusters[between[0]], seed).not.toBe(clusters[between[1]]);
      if (curated || !careful) expect(reason, seed).toBe('guard');
      reasons.add(reason);
    }
  });
  expect([...reasons].sort()).toEqual([
    'guard',
    'rival-communities',
    'rival-identifiers',
    'rival-records',
    'rival-types',
  ]);
});

it('holds the same links for the same reasons, however members are numbered and claims are ordered', () => {
  forRandomComponents((component, random, seed) => {
    const order = shuffled([...component.members.keys()], random);
    const claimOrder = shuffled([...component.claims.keys()], random);
    const claims = claimOrder
      .map((at) => component.claims[at])
      .map((claim) => ({ ...claim, subject: order.indexOf(claim.subject), object: order.indexOf(claim.object) }));
    const before = outcomeOf(component);
    expect(outcomeOf({ members: order.map((at) => component.members[at]), claims }), seed).toEqual(
      claimOrder.map((at) => before[at]),
    );
  });
});

it('changes no ruling for a branch that brings no rival, which is what lets a write skip a large cluster', () => {
  forRandomComponents((component, { below, pick, chance }, seed) => {
    const { members, claims } = component;
    const leaf = {
      space: pick([0, 2, 4, BLANK_SPACE]),
      rarelyDuplicated: false,
      personhood: 0,
      registered: false,
      labels: [],
      guards: [],
    };
    const ends = [members.length, below(members.length)];
    const [subject, object] = members[ends[1]].labels.length > 0 || chance(0.5) ? ends : ends.toReversed();
    const branch = { subject, object, source: 0, curated: chance(0.5), priority: 0, confidence: 1 };
    expect(settle({ members: [...members, leaf], claims: [...claims, branch] }, true), seed).toEqual(
      settle(component, true),
    );
  });
});

it('is never screened out when inference holds a link', () => {
  const screen = new Screen();
  forRandomComponents(({ members, claims }, _random, seed) => {
    screen.begin();
    for (const { space, labels } of members) screen.add(space, 1, Number(labels.length > 0));
    for (const { personhood } of members) screen.addPersonhood(personhood);
    if (screen.mayHold(claims.length - members.length + 1)) return;
    expect(settle({ members: members.map((member) => ({ ...member, guards: [] })), claims }, true).size, seed).toBe(0);
  });
});

it('gives the same rulings, and has no doubts, where bars alone settle a component', () => {
  let settled = 0;
  forRandomComponents((component, { chance, pick }, seed) => {
    const { subject, object } = pick(component.claims);
    for (const end of [subject, object]) component.members[end].guards.push('bar');
    const careful = chance(0.7);
    const rulings = settleByBars(component, careful);
    if (!rulings) return;
    settled++;
    expect(rulings, seed).toEqual(settle(component, careful));
    if (careful)
      expect(
        findDoubts(component.members, shapeOf(component), () => 0),
        seed,
      ).toEqual([]);
  });
  expect(settled).toBeGreaterThan(ROUNDS / 50);
});

it('holds the whole of a long chain between two rivals, without recursion', () => {
  const length = 50_000;
  const members = Array.from({ length: length + 1 }, (_, at) => {
    const space = at % length === 0 ? 3 : 2;
    return { space, rarelyDuplicated: space === 3, personhood: 0, registered: false, labels: [], guards: [] };
  });
  const claims = Array.from({ length }, (_, at) => ({
    subject: at,
    object: at + 1,
    source: 0,
    curated: false,
    priority: 0,
    confidence: 1,
  }));
  const rulings = settle({ members, claims }, true);
  expect([rulings.size, rulings.get(claims[7])]).toMatchObject([length, { between: [0, length], tied: length }]);
});
