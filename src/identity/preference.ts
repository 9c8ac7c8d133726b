import type { NamespaceList } from './namespaces.js';
import { IS_OFFICIAL, PINNED, RETIRED, RULE_RANKS, ruleRankOf } from './traits.js';

export const MAX_PREFERRED_NAMESPACES = 1000;
const NO_RULE_RANK = RULE_RANKS - 1;
const NAMESPACE_UNIT = RULE_RANKS * 2;
const UNPINNED_RANK = NAMESPACE_UNIT * 2048;
const RETIRED_RANK = UNPINNED_RANK * 2;
/** The rank of a cluster with no URI in it. */
export const NO_RANK = RETIRED_RANK * 2;

/** Lower is preferred: live, then pinned, then by namespace order, then an authority's official spelling. */
export function rankOfMember(uri: string, spellingTraits: number, nodeTraits: number, order: NamespaceList): number {
  const ruleRank = ruleRankOf(spellingTraits) || NO_RULE_RANK;
  return (
    (nodeTraits & RETIRED ? RETIRED_RANK : 0) +
    (spellingTraits & PINNED ? 0 : UNPINNED_RANK) +
    order.rankOf(uri) * NAMESPACE_UNIT +
    (spellingTraits & IS_OFFICIAL ? 0 : RULE_RANKS) +
    ruleRank
  );
}

const originLength = (uri: string): number => uri.indexOf('/', 'https://'.length);

/** Between equal ranks: an authority's main host over its subdomains, then the shorter URI, then code unit order. */
export function isPreferredOver(uri: string, rank: number, otherUri: string, otherRank: number): boolean {
  if (rank !== otherRank) return rank < otherRank;
  const longerOrigin = rank % RULE_RANKS === NO_RULE_RANK ? 0 : originLength(uri) - originLength(otherUri);
  if (longerOrigin !== 0) return longerOrigin < 0;
  return uri.length === otherUri.length ? uri < otherUri : uri.length < otherUri.length;
}
