import { expect, it } from 'vitest';
import { FOAF, OWL, RDF, REFERENT, SKOS } from '../../src/common/vocabulary.js';
import { describeEachBackend } from '../support/backends.js';
import { ex } from '../support/data.js';
import { modelOf, PERSON, REPLACED_BY, SCHEMA_SAME_AS } from '../support/model.js';
import { seeded } from '../support/random.js';
import { shrinkThresholdsFor, withAllMembers } from '../support/thresholds.js';

const HISTORIES = Number(process.env.REFERENT_HISTORIES ?? 12);
const STEPS = 45;
const SOURCES = ['one', 'two', 'three'];
const URIS = [
  ...['a', 'b', 'c', 'd', 'e', 'f', '%61', 'x/../b', 'u/1', 'u/2', 'u/3', 'h#it'].map(ex),
  'HTTP://EX.org/c',
  'http://www.wikidata.org/entity/Q1',
  'https://www.wikidata.org/entity/Q1',
  'http://www.wikidata.org/entity/Q2',
  'https://www.wikidata.org/wiki/Q1',
  'http://viaf.org/viaf/',
];
const PREDICATES = [
  ...Array(9).fill(OWL.sameAs),
  ...[SKOS.exactMatch, SKOS.closeMatch, SCHEMA_SAME_AS, SCHEMA_SAME_AS, OWL.differentFrom, OWL.differentFrom],
  ...[RDF.type, FOAF.homepage, FOAF.primaryTopic, REPLACED_BY],
];
const CONFIG_CHOICES = {
  minConfidence: [0.2, 0.5, 0.8],
  merging: ['careful', 'all'],
  sourcePriority: [[], ['two'], ['three', 'one']],
  uniqueNamespaces: [[], [ex('u/')]],
  schemaSameAsSources: [[], ['one']],
  disabledRules: [[], ['wikidata']],
  preferredNamespaces: [[], [ex('u/')]],
};

const asInput = (statements) => ({
  name: 'statements.csv',
  text: [
    'subject,predicate,object,confidence',
    ...statements.map(({ s, p, o, confidence }) => [s, p, o, confidence]),
  ].join('\n'),
});
const asTriples = (statements) => ({
  name: 'statements.nt',
  text: statements.map(({ s, p, o }) => `<${s}> <${p}> <${o}> .\n`).join(''),
});
const inputsOf = (statements) => {
  const weighed = statements.filter(({ confidence }) => confidence < 1);
  const plain = statements.filter((one) => !weighed.includes(one));
  return [
    ...(plain.length > 0 || weighed.length === 0 ? [asTriples(plain)] : []),
    ...(weighed.length > 0 ? [asInput(weighed)] : []),
  ];
};
const distinct = (statements) => [
  ...new Map(
    statements.map((one) => [[one.s, one.p, one.o, one.source, one.confidence ?? 1, !one.curated].join(), one]),
  ).values(),
];

/** Does one random thing to the registry, and the same to the plain list of statements. */
async function step(registry, world, { pick, below, chance }) {
  const { keyOf, links, implied } = modelOf(world.statements, world.config);
  const [a, b, source] = [pick(URIS), pick(URIS), pick(SOURCES)];
  const keep = (test) => (world.statements = world.statements.filter(test));
  const joins = ({ s, o }) => [keyOf(s), keyOf(o)].sort().join() === [keyOf(a), keyOf(b)].sort().join();
  const attempt = (promise, ...codes) =>
    promise.then(Boolean, (error) => {
      if (!codes.includes(error.code)) throw error;
    });
  const choice = below(20);
  if (choice < 9) {
    const statements = Array.from({ length: 1 + below(4) }, () => {
      const p = pick(PREDICATES);
      const confidence = p === OWL.sameAs && chance(0.3) ? pick([0.3, 0.7]) : 1;
      return {
        s: pick(URIS),
        p,
        o: p === RDF.type ? pick([PERSON, PERSON, FOAF.Document]) : pick(URIS),
        source,
        confidence,
      };
    });
    const replace = choice === 0;
    await registry.import(inputsOf(statements), { source, replace, strict: true });
    if (replace) keep((one) => one.source !== source || one.curated);
    world.statements.push(...statements);
  } else if (choice < 12) {
    const relation = choice === 11 ? 'different' : 'same';
    const linked = { s: a, p: choice === 11 ? OWL.differentFrom : OWL.sameAs, o: b, source, curated: true };
    if (await attempt(registry.link(a, b, { relation, source }), 'link-refused', 'invalid-argument'))
      world.statements.push(linked);
    else if (a !== b)
      expect(modelOf([...world.statements, linked], world.config).held.some((link) => link.curated)).toBe(true);
  } else if (choice < 15 && links.length > 0) {
    const { s, o } = pick(links);
    const ends = [keyOf(s), keyOf(o)].sort().join();
    await registry.unlink(o, s);
    const doomed = links.filter((link) => [link.a, link.b].sort().join() === ends);
    keep(
      (one) =>
        !doomed.some((link) => ['s', 'p', 'o', 'source'].every((part) => (link.stated ?? link)[part] === one[part])),
    );
  } else if (choice === 15) {
    await attempt(registry.unlink(a, b, { relation: 'different' }), 'not-found');
    const carried = keyOf(a) === keyOf(b) ? [] : implied.filter(joins).map(({ stated }) => stated);
    keep((one) => one.p !== OWL.differentFrom || !(joins(one) || carried.includes(one)));
  } else if (choice === 16) {
    await attempt(registry.dropSource(source), 'not-found');
    keep((one) => one.source !== source);
  } else if (choice < 19) {
    const kind = pick(['thing', 'document', undefined]);
    await attempt(kind ? registry.register({ uri: a, kind }) : registry.unregister(a), 'not-found');
    const type = kind && (kind === 'thing' ? REFERENT.Thing : REFERENT.Document);
    const isOwn = (one) => one.source === 'registration' && keyOf(one.s) === keyOf(a);
    // Saying the same kind again keeps the spelling that said it first.
    keep((one) => !isOwn(one) || one.o === type);
    if (kind && !world.statements.some(isOwn))
      world.statements.push({ s: a, p: RDF.type, o: type, source: 'registration', curated: true });
  } else {
    const setting = pick(Object.keys(CONFIG_CHOICES));
    world.config = { ...world.config, [setting]: pick(CONFIG_CHOICES[setting]) };
    await registry.configure(world.config);
  }
  world.statements = distinct(world.statements);
}

async function expectAgreement(registry, { statements, config }) {
  const { clusters, held } = modelOf(statements, config);
  const answers = await registry.resolveMany(clusters.flatMap(({ uris }) => uris));
  for (const { uris, kind, live } of clusters) {
    for (const answer of answers.splice(0, uris.length)) {
      expect(await withAllMembers(registry, answer)).toMatchObject({ equivalents: uris, kind, size: uris.length });
      expect(live.length > 0 ? live : uris).toContain(answer.preferred);
    }
  }
  expect(await registry.stats()).toMatchObject({
    statements: statements.length,
    uris: clusters.reduce((sum, { uris }) => sum + uris.length, 0),
    clusters: clusters.filter(({ uris }) => uris.length > 1).length,
    held: held.length,
  });
}

/** Every cluster of two or more that a reader of the feed knows of must be as the registry has it. */
async function expectFeedInStep(registry, follower) {
  const { changes, next } = await registry.changes({ since: follower.cursor });
  follower.cursor = next;
  for (const change of changes) {
    const ended = change.type === 'split' ? [change] : (change.from ?? []).filter(({ share }) => !share);
    for (const { id } of ended) follower.clusters.delete(id);
    for (const { id, preferred, size } of change.type === 'split' ? change.into : change.id ? [change] : []) {
      if (size > 1) follower.clusters.set(id, { id, preferred, size });
    }
  }
  for (const [id, known] of follower.clusters) expect(await registry.resolveId(id)).toMatchObject(known);
}

describeEachBackend('random histories', ({ open }) => {
  it.each(Array.from({ length: HISTORIES }, (_, seed) => seed))(
    'agree with the reference model (seed %i)',
    async (seed) => {
      shrinkThresholdsFor(seed);
      const registry = await open();
      const random = seeded(seed);
      const world = { statements: [], config: {} };
      const follower = { cursor: '0', clusters: new Map() };
      for (let done = 1; done <= STEPS; done++) {
        await step(registry, world, random);
        await expectAgreement(registry, world);
        await expectFeedInStep(registry, follower);
        if (done % 5 === 0) expect((await registry.check()).problems).toEqual([]);
      }
      expect((await registry.conflicts({ limit: 1000 })).conflicts).toHaveLength((await registry.stats()).conflicts);

      // Documents, topics and preferred URIs must not depend on history either.
      const fresh = await open();
      await fresh.configure(world.config);
      for (const source of SOURCES.toReversed()) await registry.dropSource(source).catch(() => {});
      for (const uri of URIS) await registry.unregister(uri).catch(() => {});
      for (const [target, sources] of [
        [registry, SOURCES],
        [fresh, SOURCES.toReversed()],
      ]) {
        for (const source of sources) {
          await target.import(inputsOf(world.statements.filter((one) => one.source === source)), { source });
        }
      }
      const answersOf = async (one) =>
        (await one.resolveMany(URIS)).map((answer) => ({ ...answer, id: undefined, uriId: undefined }));
      expect(await answersOf(registry)).toEqual(await answersOf(fresh));
    },
  );
});
