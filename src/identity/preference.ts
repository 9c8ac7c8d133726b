import type { Identity } from '../uri/index.js';
import { hasMintedForm } from './minted.js';
import type { NamespaceList } from './namespaces.js';
import { IS_OFFICIAL, LINK_OBJECT, LINK_SUBJECT, PINNED, REGISTERED, RETIRED } from './traits.js';

export const MAX_PREFERRED_NAMESPACES = 1000;

const RULE_RANKS = 1 << 10;

/** From 1, or 0 where no authority's rule matches. A rule that only joins spellings, as an alias does, is no authority. */
export const ruleRankOf = ({ match }: Identity): number =>
  !match || match.role === 'spelling' ? 0 : Math.min(match.rank + 1, RULE_RANKS - 2);

// A rank is one number, so that a cluster can store it. Each of these outweighs all that come before it together.
const LATER_RULE = 4;
const NO_RULE = LATER_RULE * (RULE_RANKS - 1);
const NOT_OFFICIAL = LATER_RULE * RULE_RANKS;
const NOT_MINTED = NOT_OFFICIAL * 2;
const LATER_NAMESPACE = NOT_MINTED * 2;
const NOT_PINNED = LATER_NAMESPACE * 2048;
const NOT_LIVE = NOT_PINNED * 2;
/** The rank of a cluster with no URI in it. */
export const NO_RANK = NOT_LIVE * 2;

/** What the rules need to know of a URI. A large write holds its URIs as bytes, since strings would cost too much. */
export interface UriMeasures<Uri> {
  text(uri: Uri): string;
  /** In UTF-8. */
  length(uri: Uri): number;
  /** Of the scheme and host. It is 0 for a URI with no host, or with no path after it. */
  originLength(uri: Uri): number;
  /** In code unit order. */
  compare(a: Uri, b: Uri): number;
}

/**
 * A file of mappings is about its subjects: Mondo's say what each MONDO term is elsewhere. So a URI that is only ever
 * mapped from comes first, then one that is mapped both ways, and then the rest.
 */
const placeInLinks = (traits: number): number => (traits & LINK_SUBJECT ? (traits & LINK_OBJECT ? 1 : 0) : 2);

/** Up to the last separator, where an underscore counts only before an identifier such as `0005148` or `C3171`. */
const NAMESPACE = /^.*(?:[/#:=]|_(?=[A-Z]?\d+$))/;

export const shareNamespace = (a: string, b: string): boolean => NAMESPACE.exec(a)?.[0] === NAMESPACE.exec(b)?.[0];

/** What the namespace of every URI with this start begins with. */
export const namespaceStartOf = (start: string): string => /^.*[/#:=]/.exec(start)?.[0] ?? '';

/** Whether a node's new traits may move it up the order, or down it. */
export const mayRankHigher = (before: number, after: number): boolean =>
  placeInLinks(after) < placeInLinks(before) || (!(before & REGISTERED) && (after & REGISTERED) !== 0);
export const mayRankLower = (before: number, after: number): boolean => mayRankHigher(after, before);

/** Chooses the URI that stands for a cluster. */
export class Preference<Uri> {
  constructor(
    private readonly namespaces: NamespaceList,
    private readonly measure: UriMeasures<Uri>,
  ) {}

  /**
   * Lower is preferred: live; pinned; the configured order of namespaces; minted here; an authority's official spelling;
   * the order of the authorities.
   */
  rankOf(uri: Uri, spellingTraits: number, nodeTraits: number, rule: number): number {
    const { namespaces, measure } = this;
    return (
      (nodeTraits & RETIRED ? NOT_LIVE : 0) +
      (spellingTraits & PINNED ? 0 : NOT_PINNED) +
      (namespaces.namespaces.length > 0 ? namespaces.rankOf(measure.text(uri)) * LATER_NAMESPACE : 0) +
      (nodeTraits & REGISTERED && hasMintedForm(measure.text(uri)) ? 0 : NOT_MINTED) +
      (rule !== 0 && spellingTraits & IS_OFFICIAL ? 0 : NOT_OFFICIAL) +
      (rule === 0 ? NO_RULE : rule * LATER_RULE) +
      placeInLinks(nodeTraits)
    );
  }

  /** Where those leave a tie: an authority's main host; the URI that the links are about; the shorter; code unit order. */
  prefers(uri: Uri, rank: number, other: Uri, otherRank: number): boolean {
    if (rank - (rank % LATER_RULE) !== otherRank - (otherRank % LATER_RULE)) return rank < otherRank;
    const { measure } = this;
    const longerHost = rank % NOT_OFFICIAL >= NO_RULE ? 0 : measure.originLength(uri) - measure.originLength(other);
    return (
      (longerHost || rank - otherRank || measure.length(uri) - measure.length(other) || measure.compare(uri, other)) < 0
    );
  }

  /** The spelling that a node offers. An alias says which spelling is official, and that counts only here. */
  bestSpelling<Spelling extends { uri: Uri; rank: number; traits: number }>(spellings: Spelling[]): Spelling {
    return spellings.reduce((best, next) => {
      const onlyOneIsOfficial = next.rank === best.rank && (next.traits ^ best.traits) & IS_OFFICIAL;
      const isBetter = onlyOneIsOfficial
        ? next.traits & IS_OFFICIAL
        : this.prefers(next.uri, next.rank, best.uri, best.rank);
      return isBetter ? next : best;
    });
  }
}

/**
 * How to write a canonical URI into users' data, if not as it is. A site may care about the order of a query, so one
 * that only the canonical form has put in order is written as it was asserted.
 */
export function writtenForm(canonical: string, isOfficial: boolean, asserted: string[]): string | undefined {
  const queryOf = (uri: string): string | undefined => /\?.*/s.exec(uri)?.[0];
  if (isOfficial || asserted.some((uri) => queryOf(uri) === queryOf(canonical))) return undefined;
  return asserted.toSorted()[0];
}
