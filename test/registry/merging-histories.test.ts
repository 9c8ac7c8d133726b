import { expect, it } from 'vitest';
import { OWL, RDF, RDFS, REFERENT } from '../../src/common/vocabulary.js';
import { openRegistry } from '../../src/index.js';
import { ALT_LABEL, modelOf, ORGANIZATION, PERSON, REPLACED_BY } from '../support/model.js';
import { seeded } from '../support/random.js';

const HISTORIES = Number(process.env.REFERENT_HISTORIES ?? 12);
const STEPS = 20;
const NAMESPACES = ['http://a.example/', 'http://b.example/', 'http://c.example/', 'http://www.wikidata.org/entity/Q'];
const URIS = NAMESPACES.flatMap((namespace) => [1, 2, 3, 4].map((n) => namespace + n)).concat(
  'http://a.example/None',
  'http://b.example/null',
);

/** A few statements of one kind, so that a change of only a label, a retirement or a branch is common. */
function randomStatements({ pick, below, chance }, step) {
  const [a, b, n] = [pick(URIS), pick(URIS), 1 + below(4)];
  const [blank, leaf] = [`_:b${step}`, `http://${pick([...'abd'])}.example/leaf${step}`];
  const link = (...ends) => (chance(0.5) ? ends : ends.toReversed());
  const links = (...pairs) => pairs.map(([s, o]) => ({ s, p: OWL.sameAs, o }));
  const [x, y, z] = NAMESPACES.map((namespace) => namespace + n);
  return pick([
    links([a, b]),
    links([a, b]),
    links([a, b], [pick(URIS), b]),
    links(link(a, leaf)),
    links(link(x, y), link(y, z), link(z, x)),
    links(link(x, y), link(y, z), link(z, x)),
    [...links(link(a, blank), link(blank, b)), { s: blank, p: OWL.differentFrom, o: pick(URIS) }],
    [blank, `${blank}x`].flatMap((s) => [
      ...links([s, a], [s, pick(URIS)]),
      { s, p: RDFS.label, label: pick(['ann', 'ann lee', 'bo']) },
    ]),
    [a, b].map((s) => ({ s, p: ALT_LABEL, label: pick(['ann', 'cy']) })),
    [a, b].map((s) => ({ s, p: RDFS.label, label: pick(['ann', 'bo']) })),
    [{ s: a, p: RDFS.label, label: pick(['ann', 'ann lee', 'bo']) }],
    [a, b].map((s) => ({ s, p: RDF.type, o: pick([PERSON, ORGANIZATION]) })),
    [...links(link(a, leaf)), { s: leaf, p: RDF.type, o: pick([PERSON, ORGANIZATION]) }],
    [{ s: a, p: pick([REPLACED_BY, OWL.differentFrom]), o: b }],
  ]);
}

const termText = (term) => (term.startsWith('_:') ? term : `<${term}>`);
const asText = (statements) =>
  statements.map(({ s, p, o, label }) => `${termText(s)} <${p}> ${label ? `"${label}"` : termText(o)} .\n`).join('');

/** Changes the registry at random, and gives the statements that it then has. */
async function change(registry, statements, random, step) {
  const { pick, below, chance } = random;
  const [a, b, choice] = [pick(URIS), pick(URIS), below(12)];
  if (choice === 0 && a !== b) {
    const refusal = await registry.link(a, b).then(
      () => undefined,
      (error) => error.code,
    );
    expect([undefined, 'link-refused']).toContain(refusal);
    return refusal ? statements : [...statements, { s: a, p: OWL.sameAs, o: b, source: 'curated', curated: true }];
  }
  if (choice === 1) {
    await registry.register({ uri: a, kind: 'thing' });
    return [...statements, { s: a, p: RDF.type, o: REFERENT.Thing, source: 'registration', curated: true }];
  }
  const [source, replace] = [`source ${below(6)}`, chance(0.25)];
  const added = randomStatements(random, step).map((one) => ({ ...one, source }));
  await registry.import({ name: 'step.nt', text: asText(added) }, { source, replace });
  return [...statements.filter((one) => !replace || one.source !== source), ...added];
}

it.each(Array.from({ length: HISTORIES }, (_, seed) => seed))(
  'holds the links that the model holds and a rebuild holds, after any history (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const config = { sourcePriority: random.pick([[], ['source 0']]) };
    const registry = await openRegistry(':memory:');
    await registry.configure(config);
    let statements = [];
    for (let step = 1; step <= STEPS; step++) {
      statements = await change(registry, statements, random, step);
      const expected = modelOf(statements, config).clusters.filter(({ uris }) => uris.length > 0);
      const answers = await registry.resolveMany(expected.map(({ uris }) => uris[0]));
      expect(answers.map(({ equivalents }) => equivalents)).toEqual(expected.map(({ uris }) => uris));
      if (step % 4 === 0) expect((await registry.check()).problems).toEqual([]);
    }
    expect((await registry.conflicts({ limit: 1000 })).conflicts).toHaveLength((await registry.stats()).conflicts);
    await registry.close();
  },
);

it.each(Array.from({ length: HISTORIES }, (_, seed) => seed))(
  'takes every answer that the queue offers, and undoes it, after any history (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const registry = await openRegistry(':memory:');
    const idsIn = async () => (await registry.queue({ limit: 200 })).items.map(({ id }) => id);
    for (let step = 1; step <= STEPS * 2; step++) {
      await change(registry, [], random, step);
      const { items, total } = await registry.queue({ limit: 200 });
      expect(items).toHaveLength(total);
      if (total === 0 || random.chance(0.6)) continue;
      const { id, answers, sides } = random.pick(items);
      const { answer } = random.pick(answers);
      const { entry } = await registry.answer(id, answer);
      expect(await idsIn()).not.toContain(id);
      if (answer !== 'dismiss') {
        const named = sides.flatMap(({ uri }, at) => (uri.startsWith('_:') ? [] : { uri, number: String(at + 1) }));
        const groupOf = ({ number }) =>
          answer === 'same' ? answer : (answer.split(',').find((group) => group.split('+').includes(number)) ?? number);
        const [groups, clusters] = [named.map(groupOf), await registry.resolveMany(named.map(({ uri }) => uri))];
        expect(clusters.map(({ id }) => clusters.findIndex((other) => other.id === id))).toEqual(
          groups.map((group) => groups.indexOf(group)),
        );
      }
      expect((await registry.check()).problems).toEqual([]);
      if (random.chance(0.7)) continue;
      await registry.undo(entry);
      expect(await idsIn()).toEqual(items.map((item) => item.id));
    }
    expect((await registry.check()).problems).toEqual([]);
    await registry.close();
  },
);
