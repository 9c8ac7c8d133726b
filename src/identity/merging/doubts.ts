import { groupBy } from '../../collections/maps.js';
import { isIssued } from '../spaces.js';
import type { Doubt, InferredReason, Member } from './component.js';
import { factsOf } from './evidence/duplicates.js';
import { LEAST_RIVAL_SPACES } from './evidence/rival-communities.js';
import type { Parts } from './graph.js';
import { NO_GROUP } from './groups.js';
import { INFERENCES, type Shape } from './settle.js';

/**
 * At most one doubt for each cluster of a settled component: rival communities that fell short of being held, or rivals
 * that one record's list excused. What a curator has confirmed is in no doubt. Like the rulings, doubts
 * stay as they are when the component gains a plain branch.
 */
export function findDoubts(members: Member[], shape: Shape, clusterOf: (member: number) => number): Doubt[] {
  const doubts = new Map<number, Doubt>();
  for (const [cluster, groups] of groupBy(groupsIn(shape, clusterOf), ([first]) => clusterOf(first!))) {
    const doubt = doubtOfGroups(members, groups, shape.confirmed);
    if (doubt) doubts.set(cluster, doubt);
  }
  const direct = shape.links.filter(({ a, b }) => members[a]!.space === members[b]!.space);
  const facts = factsOf(members, shape.links, shape.confirmed, direct);
  for (const { reason, members: found, sides } of INFERENCES.flatMap((infer) => infer(facts))) {
    for (const [cluster, places] of groupBy(found.keys(), (at) => clusterOf(found[at]!))) {
      if (places.length < 2 || doubts.has(cluster)) continue;
      const rivals = Array.from(groupBy(places, (at) => sides[at]).values(), ([first]) => found[first!]!);
      if (rivals.length > 1)
        doubts.set(cluster, { reason: reason as InferredReason, rivals, leaving: rivals.length - 1 });
    }
  }
  return [...doubts.values()];
}

/** The members of each group that lie in one cluster. */
function groupsIn({ groups: { groupOf, roots } }: Shape, clusterOf: (member: number) => number): Iterable<number[]> {
  if (roots.length < 2) return [];
  const grouped = [...groupOf.keys()].filter((member) => groupOf[member] !== NO_GROUP);
  return groupBy(grouped, (member) => `${groupOf[member]} ${clusterOf(member)}`).values();
}

/** A group is a rival of the largest if it has several identifiers in spaces where the largest has others. */
function doubtOfGroups(members: Member[], groups: number[][], confirmed: Parts | undefined): Doubt | undefined {
  const [largest, ...others] = groups.toSorted((a, b) => b.length - a.length) as [number[], ...number[][]];
  const bySpace = groupBy(largest, (member) => members[member]!.space);
  const isRepeat = (member: number): boolean => isIssued(members[member]!.space) && bySpace.has(members[member]!.space);
  const namespacesOf = (repeats: number[]): number => new Set(repeats.map((member) => members[member]!.space)).size;
  const rivals = others
    .filter(([first]) => !confirmed || confirmed.rootOf(first!) !== confirmed.rootOf(largest[0]!))
    .map((group) => ({ size: group.length, repeats: group.filter(isRepeat) }))
    .filter(({ repeats }) => namespacesOf(repeats) >= LEAST_RIVAL_SPACES);
  if (rivals.length === 0) return undefined;
  const examples = rivals.map(({ repeats }) => repeats.find((one) => members[one]!.rarelyDuplicated) ?? repeats[0]!);
  return {
    reason: 'rival-communities',
    rivals: [bySpace.get(members[examples[0]!]!.space)![0]!, ...examples],
    leaving: rivals.reduce((sum, { size }) => sum + size, 0),
    namespaces: namespacesOf(rivals[0]!.repeats),
  };
}
