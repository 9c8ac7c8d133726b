import * as z from 'zod';
import { Tuples } from '../../collections/tuples.js';
import { uri } from '../../common/fields.js';
import { OWL } from '../../common/vocabulary.js';
import { isLink } from '../../identity/meaning.js';
import { type Pair, planSplit } from '../../identity/split.js';
import { triplesOf } from '../../store/layout/log-table.js';
import { clustersOf, notFound } from '../lookup/locate.js';
import { resolveWritten } from '../lookup/resolve.js';
import { writeOperation } from '../operations/define.js';
import { statedAs } from '../review/page-links.js';
import { Effects } from '../schemas/effects.js';
import { Resolution } from '../schemas/resolution.js';
import { findNodes, Staging } from '../terms/index.js';
import { type Write, write } from '../write/write.js';
import { linkPredicate } from './link.js';
import { refuse } from './record.js';
import { CURATED_SOURCE } from './sources.js';
import { storableUri } from './storable-uri.js';

const MAX_MOVED = 10_000;

/** Moves these members of one cluster into a cluster of their own. Gives a URI of what is left. */
async function splitOff(writing: Write, uris: string[]): Promise<string> {
  const { state } = writing;
  const { nodes, meanings, statements } = state;
  const leaving = await findNodes(state, uris);
  const clusters = await clustersOf(state, leaving);
  clusters.forEach((cluster, i) => {
    if (!cluster) throw notFound(uris[i]!);
    if (cluster !== clusters[0])
      refuse(`${uris[0]} and ${uris[i]} are not in one cluster. Split each cluster by itself.`);
  });
  const cluster = clusters[0]!;
  const [preferred] = await findNodes(state, [cluster.preferred]);
  // New links and guards are tied to the first member of each side, so the preferred one and the first given lead.
  const members = [...new Set([preferred!, ...leaving].concat(await state.clusters.allNodes(cluster)))];
  const named = members.length - (cluster.extras.blanks?.length ?? 0);
  const leavers = new Set(leaving);
  if (leavers.size === named)
    refuse('Those URIs, with their variants, are the whole cluster. Name only the ones that do not belong.');

  const places = new Map(members.map((node, place) => [node, place]));
  const placesOf = (subject: number, object: number): Pair => [
    places.get(nodes.nodeOf(subject))!,
    places.get(nodes.nodeOf(object))!,
  ];
  const links = (await state.around(members, isLink)).filter(
    (subject, object, context) =>
      nodes.clusterOf(subject) === nodes.clusterOf(object) && meanings.verdictOf(subject, object, context) === 'merges',
  );
  const leaves = members.map((node) => leavers.has(node));
  const plan = planSplit(named, leaves, links.map(placesOf));

  await state.loadNames(
    [leaves.indexOf(false), ...plan.guards.flat(), ...plan.links.flat()].map((place) => members[place]!),
  );
  const staging = new Staging().begin(CURATED_SOURCE, true);
  const nameAt = (place: number): string => state.nameOf(members[place]!);
  for (const [a, b] of plan.guards) staging.add(nameAt(a), OWL.differentFrom, nameAt(b));
  for (const [a, b] of plan.links) staging.add(nameAt(a), linkPredicate(state), nameAt(b));
  const cut = links.filter((subject, object, context) => {
    const [a, b] = placesOf(subject, object);
    return leaves[a] !== leaves[b] && statements.context(context).curated;
  });
  const removed = new Tuples();
  for (const link of triplesOf(cut)) {
    if (meanings.ofContext(link[2]).viaPage) removed.append(await statedAs(state, ...link));
    else removed.push(...link);
  }
  const staying = nameAt(leaves.indexOf(false));
  await writing.apply({ added: await writing.number(staging), removed });
  return staying;
}

export const split = writeOperation({
  tag: 'Equivalences',
  summary: 'Move exactly these members out of their cluster, into one of their own',
  description: 'Guards keep the two apart, whatever is imported again.',
  input: { members: z.array(uri()).min(1).max(MAX_MOVED) },
  result: Effects.extend({ moved: Resolution, remaining: Resolution }),
  touches: ({ members }) => members.slice(0, 1),
  run: (database, input) =>
    write(database, 'split', input, async (writing) => {
      const { state } = writing;
      const uris: string[] = [];
      for (const member of input.members) uris.push(await storableUri(state, member));
      const staying = await splitOff(writing, uris);
      return {
        moved: (await resolveWritten(state, uris[0]!)).resolution,
        remaining: (await resolveWritten(state, staying)).resolution,
        ...(await writing.effects()),
      };
    }),
});
