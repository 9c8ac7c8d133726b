import type { ClusterGraph, ClusterReview } from '../suspect-types.js';
import { prepareCluster, type Cluster } from './cluster.js';
import { gatherEvidence, WEIGHTS, type SignalCode, type Weights } from './evidence.js';
import { connectedParts, largestFirst, type Partition } from './partition.js';

/** A link with this score or more is cut to show the groups. */
export const DOUBTFUL_SCORE = 0.5;

const CURATED_FACTOR = 0.1;
/** A signal is a reason when it adds this much, or is at full strength. */
const NOTABLE = 0.05;
const CODES = Object.keys(WEIGHTS) as SignalCode[];

function reviewLinks(cluster: Cluster, weights: Weights, lowestExplained = 0): ClusterReview['links'] {
  const evidence = gatherEvidence(cluster);
  const signals = CODES.map((code) => ({ code, signal: evidence[code], weight: weights[code], strength: 0, doubt: 0 }));
  return cluster.links.map(({ curated, sources }, link) => {
    // Each signal is a separate chance that the link is wrong.
    let chanceRight = 1;
    for (const one of signals) {
      one.strength = one.signal.strength(link);
      one.doubt = one.weight * one.strength;
      chanceRight *= 1 - one.doubt;
    }
    // Sources copy one another, so each further one says less.
    const score = (1 - chanceRight) * ((curated ? CURATED_FACTOR : 1) / Math.sqrt(Math.max(1, sources)));
    if (score < lowestExplained) return { score, reasons: [] };
    const notable = signals.filter(({ strength, doubt }) => doubt >= NOTABLE || strength >= 1);
    notable.sort((a, b) => b.doubt - a.doubt);
    return { score, reasons: notable.map(({ code, signal }) => ({ code, message: signal.explain(link) })) };
  });
}

/** Just the links of `reviewCluster`. One that scores below `lowestExplained` has no reasons. */
export function scoreLinks(graph: ClusterGraph, lowestExplained: number): ClusterReview['links'] {
  const cluster = prepareCluster(graph);
  const links = reviewLinks(cluster, WEIGHTS, lowestExplained);
  return cluster.linkPlaces.map((place) => links[place]!);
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
