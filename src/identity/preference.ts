import { compareSpans, findByte, type Span, textOf } from '../collections/spans.js';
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
export function rankOfMember(uri: Span, spellingTraits: number, nodeTraits: number, order: NamespaceList): number {
  const ruleRank = ruleRankOf(spellingTraits) || NO_RULE_RANK;
  return (
    (nodeTraits & RETIRED ? RETIRED_RANK : 0) +
    (spellingTraits & PINNED ? 0 : UNPINNED_RANK) +
    (order.namespaces.length > 0 ? order.rankOf(textOf(uri)) * NAMESPACE_UNIT : 0) +
    (spellingTraits & IS_OFFICIAL ? 0 : RULE_RANKS) +
    ruleRank
  );
}

const SLASH = 0x2f;

/** 0 for a URI with no path after its host, or with no host. */
function originLength({ view, start, end }: Span): number {
  const slash = findByte(view, SLASH, start + 'https://'.length, end);
  return slash < end ? slash - start : 0;
}

/** Between equal ranks: an authority's main host over its subdomains, then the shorter in UTF-8, then code unit order. */
export function isPreferredOver(uri: Span, rank: number, other: Span, otherRank: number): boolean {
  if (rank !== otherRank) return rank < otherRank;
  const longerOrigin = rank % RULE_RANKS === NO_RULE_RANK ? 0 : originLength(uri) - originLength(other);
  return (longerOrigin || uri.end - uri.start - (other.end - other.start) || compareSpans(uri, other)) < 0;
}
