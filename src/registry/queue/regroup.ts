import { groupBy } from '../../collections/maps.js';
import { Tuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { OWL } from '../../common/vocabulary.js';
import { isGuard } from '../../identity/meaning.js';
import { A_PERSON, NO_PERSON, personhoodOf } from '../../identity/merging/evidence/rival-types.js';
import { linkPredicate } from '../curation/link.js';
import { CURATED_SOURCE } from '../curation/sources.js';
import { GuardFinder, guardInWords } from '../review/guards.js';
import type { RegistryState } from '../state/registry-state.js';
import { Staging } from '../terms/index.js';
import type { Write } from '../write/write.js';
import { couldBeRival } from './pieces.js';
import { type Case, guardedAmong } from './sides.js';

/**
 * The nodes to link so that some sides become one, and none loses a member: the lead of each, and every identifier that
 * has a rival on another side. A link between the leads alone would push out whatever ties the rivals to them.
 */
async function nodesToLink(state: RegistryState, { sides, rivals, sideOf }: Case, group: number[]): Promise<number[]> {
  const { nodes } = state;
  const members: number[] = [];
  const pieces = group.flatMap((place) => sides[place]!.pieces);
  for (const { part, cluster } of pieces)
    for (const node of part ?? (await state.clusters.allNodes(cluster))) members.push(node);
  await nodes.loadNodes(members);
  const possible = members.filter((node) => couldBeRival(state, node));
  const repeated = [...groupBy(possible, (node) => nodes.spaceOf(node)).values()].flatMap((some) =>
    some.some((node) => sideOf(node) !== sideOf(some[0]!)) ? some : [],
  );
  const named = rivals.filter((pair) => pair.every((node) => group.includes(sideOf(node))));
  const [fewer, more] = [A_PERSON, NO_PERSON]
    .map((personhood) => members.filter((node) => personhoodOf(nodes.traitsOf(node)) === personhood))
    .sort((a, b) => a.length - b.length) as [number[], number[]];
  const mistyped = fewer.length > 0 ? [more[0]!, ...fewer] : [];
  return [...new Set([...pieces.map(({ lead }) => lead), ...named.flat(), ...repeated, ...mistyped])];
}

async function refuseIfGuarded(state: RegistryState, found: Case, group: number[]): Promise<void> {
  const leads = guardedAmong(group.map((place) => found.sides[place]!));
  if (!leads) return;
  const [guard] = await new GuardFinder(state).between(...leads);
  const message = `Those sides cannot be the same: ${guardInWords(guard!)}. First remove that guard from its source, or from the configuration.`;
  throw new ReferentError('link-refused', message, { reason: 'guard', guard });
}

/**
 * Makes each group of sides one cluster, apart from the others. Every link between two groups gets a guard of its own,
 * so that it stays held through any import and can displace no other. What curators said to the contrary is removed.
 */
export async function regroup(writing: Write, found: Case, groups: number[][]): Promise<void> {
  const { state } = writing;
  const { nodes } = state;
  const { sides, links, rivals, sideOf } = found;
  const groupOf = (term: number): number => groups.findIndex((group) => group.includes(sideOf(term)));
  const crosses = ([a, b]: number[]): boolean => groupOf(a!) !== groupOf(b!);
  const stated = new Map<string, [number, string, number]>();
  const say = (a: number, predicate: string, b: number): unknown => stated.set([a, b].sort().join(), [a, predicate, b]);

  const joined = groups.filter(({ length }) => length > 1);
  for (const group of joined) {
    await refuseIfGuarded(state, found, group);
    const [hub, ...others] = await nodesToLink(state, found, group);
    for (const node of others) say(node, linkPredicate(state), hub!);
  }
  for (const [a, b] of [...rivals, ...links].filter(crosses)) say(nodes.nodeOf(a), OWL.differentFrom, nodes.nodeOf(b));

  const removed = new Tuples();
  for (const link of links) if (crosses(link) && state.statements.context(link[2]).curated) removed.push(...link);
  const guarded = joined
    .flat()
    .flatMap((place) => sides[place]!.pieces)
    .flatMap(({ cluster }) =>
      cluster.notes.flatMap((note) => (note.type === 'guard' && note.against ? note.node : [])),
    );
  (await state.around(guarded, isGuard)).forEach((subject, object, context) => {
    const isWithin = nodes.clusterOf(subject) !== nodes.clusterOf(object) && !crosses([subject, object]);
    if (isWithin && state.statements.context(context).curated) removed.push(subject, object, context);
  });

  await state.loadNames([...stated.values()].flatMap(([a, , b]) => [a, b]));
  const staging = new Staging().begin(CURATED_SOURCE, true);
  for (const [a, predicate, b] of stated.values()) staging.add(state.nameOf(a), predicate, state.nameOf(b));
  await writing.apply({ added: await writing.number(staging), removed });

  for (const group of joined) {
    const [first, ...others] = group.flatMap((place) => sides[place]!.pieces.map(({ lead }) => lead));
    const apart = others.find((lead) => nodes.clusterOf(lead) !== nodes.clusterOf(first!));
    if (apart === undefined) continue;
    const ends = `${state.nameOf(first!)} and ${state.nameOf(apart)}`;
    throw new ReferentError(
      'link-refused',
      `A link between ${ends} would be held. Ask "explain" about the two to see why.`,
    );
  }
}
