import type { ClusterGraph, ClusterReview, SuspectReason } from '../suspect-types.js';
import { prepareCluster, type Cluster } from './cluster.js';
import { gatherEvidence, WEIGHTS, type SignalCode, type Weights } from './evidence.js';
import { connectedParts, largestFirst, type Partition } from './partition.js';

/** A link with this score or more is cut to show the groups. */
export const DOUBTFUL_SCORE = 0.5;

const CURATED_FACTOR = 0.1;
/** A signal is a reason when it adds this much, or is at full strength. */
const NOTABLE = 0.05;
const CODES = Object.keys(WEIGHTS) as SignalCode[];

function reviewLinks(cluster: Cluster, weights: Weights): ClusterReview['links'] {
  const evidence = gatherEvidence(cluster);
  const signals = CODES.map((code) => ({ code, weight: weights[code], signal: evidence[code] }));
  return cluster.links.map(({ curated, sources }, link) => {
    const reasons: SuspectReason[] = [];
    const doubts: number[] = [];
    // Each signal is a separate chance that the link is wrong.
    let chanceRight = 1;
    for (const { code, weight, signal } of signals) {
      const strength = signal.strength(link);
      const doubt = weight * strength;
      chanceRight *= 1 - doubt;
      if (doubt < NOTABLE && strength < 1) continue;
      let place = reasons.length;
      for (; place > 0 && doubts[place - 1]! < doubt; place--) {
        doubts[place] = doubts[place - 1]!;
        reasons[place] = reasons[place - 1]!;
      }
      doubts[place] = doubt;
      reasons[place] = { code, message: signal.explain(link) };
    }
    // Sources copy one another, so each further one says less.
    const factor = (curated ? CURATED_FACTOR : 1) / Math.sqrt(Math.max(1, sources));
    return { score: (1 - chanceRight) * factor, reasons };
  });
}

/** `reviewCluster` with other weights, to measure how much they matter. */
export function reviewWithWeights(graph: ClusterGraph, weights: Weights): ClusterReview {
  const cluster = prepareCluster(graph);
  const links = reviewLinks(cluster, weights);
  const groups = connectedParts(cluster.members.length, (join) =>
    links.forEach(({ score }, link) => {
      if (score < DOUBTFUL_SCORE) join(cluster.from[link]!, cluster.to[link]!);
    }),
  );
  const byMember = (partition: Partition): number[] => {
    const { partOf } = largestFirst(partition);
    return cluster.memberPlaces.map((place) => partOf[place]!);
  };
  return {
    links: cluster.linkPlaces.map((place) => links[place]!),
    communities: byMember(cluster.communities),
    groups: byMember(groups),
  };
}

/** Scores each link by how likely it is to be wrong, with the strongest reason first. */
export const reviewCluster = (graph: ClusterGraph): ClusterReview => reviewWithWeights(graph, WEIGHTS);
