import { compareText, inSlices } from '../../collections/maps.js';
import type { Clue, Holder } from '../../identity/candidates/clue.js';
import { discountOutranked, judge, type JudgedPair, LOWEST_SCORE, type Side } from '../../identity/candidates/judge.js';
import type { Label } from '../../identity/candidates/name-clues.js';
import { idOfTerm } from '../../identity/ids.js';
import { spaceOf } from '../../identity/spaces.js';
import type { SuspectReason } from '../../identity/suspect-types.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { classesOf } from '../lookup/classes.js';
import { statementsOfMembers } from '../lookup/member-statements.js';
import type { RegistryState } from '../state/registry-state.js';
import { allClues, labelsByCluster } from './clues.js';
import { thingOf } from './holders.js';
import { relatedClusters } from './related-clusters.js';

const CLUSTERS_PER_READ = 10_000;

export interface FoundCandidate {
  /** The ids of `nodes`, which last as long as the registry. */
  key: string;
  /** The two members that the strongest clue is about, the older first. */
  nodes: [number, number];
  /** From 0 to 1, in thousandths. */
  score: number;
  reasons: SuspectReason[];
}

interface StoredSide extends Side {
  guards: Set<string>;
  /** The clusters that it has a held link to, or some relation that only different things have. */
  others: Set<number>;
}

const pairKey = ([a, b]: [Holder, Holder]): string =>
  `${Math.min(a.cluster, b.cluster)} ${Math.max(a.cluster, b.cluster)}`;
const nodesOf = ({ ends: [a, b] }: Clue): [number, number] => (a.node < b.node ? [a.node, b.node] : [b.node, a.node]);
const strongestFirst = (a: Clue, b: Clue): number =>
  b.strength - a.strength || compareText(a.message, b.message) || compareText(String(nodesOf(a)), String(nodesOf(b)));

/** For each two clusters, the strongest clue of each code, strongest first. */
async function cluesByPair(state: RegistryState, labels: Label[]): Promise<Clue[][]> {
  const pairs = new Map<string, Clue[]>();
  for await (const clues of allClues(state, labels)) {
    for (const clue of clues) {
      const key = pairKey(clue.ends);
      const all = [...(pairs.get(key) ?? []), clue].sort(strongestFirst);
      pairs.set(
        key,
        all.filter(({ code }, i) => all.findIndex((other) => other.code === code) === i),
      );
    }
  }
  return [...pairs.values()];
}

function namespacesOf({ policy }: RegistryState, { uris }: Cluster): Side['namespaces'] {
  const namespaces = new Map<string, boolean>();
  for (const uri of uris.map((member) => thingOf(policy, member))) {
    const identity = policy.rules.identify(uri);
    const namespace = spaceOf(identity)?.split('*')[0];
    if (namespace !== undefined) namespaces.set(namespace, identity.match?.rarelyDuplicates === true);
  }
  return namespaces;
}

async function readSides(
  state: RegistryState,
  keys: number[],
  labels: Map<number, Label[]>,
): Promise<Map<number, StoredSide>> {
  const sides = new Map<number, StoredSide>();
  for (const slice of inSlices(keys, CLUSTERS_PER_READ)) {
    const clusters = await state.clusters.loadNoted(slice);
    const stated = await statementsOfMembers(state, clusters);
    const classes = await classesOf(state, clusters, [stated]);
    const others = await relatedClusters(state, clusters, stated);
    for (const [i, cluster] of clusters.entries()) {
      sides.set(cluster.key, {
        kind: thingOf(state.policy, cluster.preferred) === cluster.preferred ? cluster.kind : 'thing',
        classes: state.policy.vocabulary.withSuperclasses(classes[i]!),
        labels: labels.get(cluster.key)?.map(({ text }) => text) ?? [],
        namespaces: namespacesOf(state, cluster),
        guards: new Set(cluster.notes.flatMap((note) => (note.type === 'guard' ? note.guard : []))),
        others: new Set(others.get(cluster.key)),
      });
    }
  }
  return sides;
}

/** Every pair of clusters that are probably the same, the likeliest first. It makes a pass over the registry. */
export async function findCandidates(state: RegistryState): Promise<FoundCandidate[]> {
  const labels = await labelsByCluster(state);
  const pairs = await cluesByPair(state, [...labels.values()].flat());
  const keys = new Set(pairs.flatMap(([clue]) => clue!.ends.map(({ cluster }) => cluster)));
  const sides = await readSides(state, [...keys], labels);

  const judged = pairs.flatMap((clues): (JudgedPair & Pick<FoundCandidate, 'nodes'>)[] => {
    const [first, second] = clues[0]!.ends;
    const [a, b] = [sides.get(first.cluster)!, sides.get(second.cluster)!];
    if (a.others.has(second.cluster) || b.others.has(first.cluster)) return [];
    if ([...a.guards].some((guard) => b.guards.has(guard))) return [];
    const judgement = judge(a, b, clues);
    return judgement ? [{ ...judgement, sides: [a, b], nodes: nodesOf(clues[0]!) }] : [];
  });
  discountOutranked(judged);
  return judged
    .filter(({ score }) => score >= LOWEST_SCORE)
    .map(({ nodes, score, reasons }) => ({
      key: nodes.map(idOfTerm).join('-'),
      nodes,
      score: Math.round(score * 1000) / 1000,
      reasons,
    }))
    .sort((a, b) => b.score - a.score || compareText(a.key, b.key));
}
