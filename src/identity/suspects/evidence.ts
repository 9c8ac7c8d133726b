import type { Cluster } from './cluster.js';
import { lowConfidence, notReturned, singleSource } from './signals/assertions.js';
import { bridge, describeCommunities, fringe } from './signals/communities.js';
import { ambiguousName, namesDisagree, sameAuthority, straddler } from './signals/members.js';
import {
  compareNeighbourhoods,
  differentNeighbours,
  rivalNeighbours,
  uncorroborated,
} from './signals/neighbourhoods.js';
import type { Signal } from './signals/signal.js';

/** The score that each signal gives alone, at full strength. */
export const WEIGHTS = {
  bridge: 0.9,
  'low-confidence': 0.6,
  'names-disagree': 0.5,
  'rival-neighbours': 0.4,
  'same-authority': 0.25,
  straddler: 0.25,
  'ambiguous-name': 0.25,
  fringe: 0.1,
  uncorroborated: 0.1,
  'different-neighbours': 0.05,
  'single-source': 0.05,
  'not-returned': 0.02,
};

export type Weights = typeof WEIGHTS;
export type SignalCode = keyof Weights;
export type Evidence = Record<SignalCode, Signal>;

const discounted = (signal: Signal, factor: Signal): Signal => ({
  strength: (link) => signal.strength(link) * factor.strength(link),
  explain: signal.explain,
});

export function gatherEvidence(cluster: Cluster): Evidence {
  const communities = describeCommunities(cluster, cluster.communities);
  const overlaps = compareNeighbourhoods(cluster);
  const bridges = bridge(cluster);
  const alone = uncorroborated(overlaps);
  return {
    bridge: bridges,
    'low-confidence': lowConfidence(cluster),
    // Translations and aliases explain these two where many members vouch for the link.
    'names-disagree': discounted(namesDisagree(cluster), alone),
    'same-authority': discounted(sameAuthority(cluster, communities), alone),
    'rival-neighbours': rivalNeighbours(overlaps),
    straddler: straddler(cluster, bridges),
    'ambiguous-name': ambiguousName(cluster),
    fringe: fringe(cluster, communities),
    uncorroborated: alone,
    'different-neighbours': differentNeighbours(overlaps),
    'single-source': singleSource(cluster),
    'not-returned': notReturned(cluster),
  };
}
