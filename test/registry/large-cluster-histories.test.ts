import { expect, it, onTestFinished } from 'vitest';
import { FOAF, OWL, RDF, RDFS } from '../../src/common/vocabulary.js';
import { thresholds } from '../../src/common/thresholds.js';
import { openRegistry } from '../../src/index.js';
import { ORGANIZATION, PERSON, REPLACED_BY } from '../support/model.js';
import { seeded } from '../support/random.js';
import { withAllMembers } from '../support/thresholds.js';

const HISTORIES = Number(process.env.REFERENT_HISTORIES ?? 6);
const STEPS = 30;
const MEMBERS = 24;
const NAMESPACES = ['http://a.example/', 'http://b.example/', 'http://www.wikidata.org/entity/Q', 'http://c.example/'];

/** A tree with a few cycles, and a few statements that leave notes. The more namespaces, the more is in dispute. */
function worldOf({ pick, below, chance }, seed) {
  const namespaces = NAMESPACES.slice(0, seed % 2 === 1 ? 4 : 2);
  const uris = Array.from({ length: MEMBERS }, (_, i) => `${pick(namespaces)}${i + 1}${chance(0.05) ? '#it' : ''}`);
  const spelled = (uri) => (chance(0.1) ? uri.replace('http://', 'HTTP://') : uri);
  const links = uris.slice(1).map((uri, i) => [uri, uris[below(i + 1)]]);
  for (let more = 0; more < 6; more++) links.push([pick(uris), pick(uris)]);
  const others = Array.from({ length: 5 }, () =>
    pick([
      `<${RDF.type}> <${PERSON}>`,
      `<${RDF.type}> <${pick([PERSON, ORGANIZATION])}>`,
      `<${RDFS.label}> "ann"`,
      `<${FOAF.homepage}> <http://pages.example/${below(2)}>`,
      `<${OWL.differentFrom}> <http://other.example/>`,
      `<${REPLACED_BY}> <${pick(uris)}>`,
    ]),
  );
  const lines = links.map(([a, b]) => `<${spelled(a)}> <${OWL.sameAs}> <${spelled(b)}> .`);
  return { uris, links, lines: lines.concat(others.map((rest) => `<${pick(uris)}> ${rest} .`)) };
}

/** The same write, for each registry. */
function stepOf({ pick, chance, below }, { uris, links, lines }) {
  const [[a, b], uri] = [pick(links), pick(uris)];
  const text = lines.filter(() => !chance(0.06)).join('\n');
  const load = (registry) =>
    registry.import({ name: 'links.nt', text }, { source: 'links', replace: true, uris: true });
  const choice = below(14);
  if (choice === 10) return (registry) => registry.split([uri], { uris: true });
  if (choice === 11) return (registry) => registry.link(a, b, { relation: 'different', uris: true });
  if (choice === 12) return (registry) => registry.link(a, uri, { uris: true });
  if (choice === 13) return (registry) => registry.register({ uri, kind: 'thing', label: uri }, { uris: true });
  if (choice < 4) return (registry) => registry.unlink(a, b, { uris: true });
  if (choice < 7) return (registry) => registry.prefer(uri, { clear: choice === 6, uris: true });
  return choice === 7 ? (registry) => registry.link(a, b, { uris: true }) : load;
}

/** The order of an event's parts, and of equally large events, is not promised. */
const inAnyOrder = (value) =>
  JSON.stringify(value, (key, part) =>
    ['at', 'cursor', 'next'].includes(key) ? undefined : Array.isArray(part) ? part.map(inAnyOrder).sort() : part,
  );

it.each(Array.from({ length: HISTORIES }, (_, seed) => seed))(
  'changes a cluster of many pages as it does one that it takes apart (seed %i)',
  async (seed) => {
    const usual = thresholds.membersPerPage;
    onTestFinished(() => void (thresholds.membersPerPage = usual));
    const random = seeded(seed);
    const world = worldOf(random, seed);
    const [small, large] = [await openRegistry(':memory:'), await openRegistry(':memory:')];
    const outcomeOf = async (registry, step) => {
      thresholds.membersPerPage = registry === large ? 2 + (seed % 3) : usual;
      const effects = await step(registry).then(
        ({ totals, splits, preferredChanges, uris }) => ({ totals, splits, preferredChanges, uris }),
        (error) => {
          if (!['not-found', 'invalid-argument', 'link-refused'].includes(error.code)) throw error;
          return error.code;
        },
      );
      const answers = [];
      for (const answer of await registry.resolveMany(world.uris)) {
        const { id, preferred, size, kind, equivalents } = await withAllMembers(registry, answer);
        answers.push([id, preferred, size, kind, equivalents].join(' '));
      }
      return { effects: inAnyOrder(effects), answers, stats: await registry.stats() };
    };
    const steps = [
      (registry) => registry.configure({ merging: seed % 4 === 2 ? 'all' : 'careful' }),
      (registry) => registry.import({ name: 'links.nt', text: world.lines.join('\n') }, { source: 'links' }),
      ...Array.from({ length: STEPS }, () => stepOf(random, world)),
    ];
    for (const [done, step] of steps.entries()) {
      const expected = await outcomeOf(small, step);
      expect(await outcomeOf(large, step)).toEqual(expected);
      if (done % 4 === 3) expect((await large.check()).problems).toEqual([]);
    }
    await Promise.all([small.close(), large.close()]);
  },
);
