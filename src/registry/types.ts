import type { TermText } from '../formats/types.js';
import type { SuspectReason } from '../identity/suspect-types.js';
import type { Kind, KindConflict } from '../identity/traits.js';
import type { Hold } from '../identity/verdict.js';

export interface Resolution {
  /** As it was asked. */
  uri: string;
  canonical: string;
  found: true;
  kind: Kind;
  /** Null for a page that no statement mentions. */
  id: string | null;
  preferred: string;
  size: number;
  equivalents: string[];
  documents: { uri: string; role: string }[];
  about: string[];
  replacedBy?: string;
  /** The cursor for the rest of `equivalents`. */
  next?: string;
}

export interface Miss {
  uri: string;
  canonical: string;
  found: false;
  similar: string[];
}

export interface Invalid {
  uri: string;
  found: false;
  error: string;
}

export interface ResolveOptions {
  cursor?: string;
  /** A base for `/id/` and `/doc/` URIs besides the configured one. */
  baseUrl?: string;
}

export interface PageOptions {
  cursor?: string;
  limit?: number;
}

export interface WriteOptions {
  /** Report what would follow, and write nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
}

/** A quad as it was asserted, in term text, with everything that asserts it. */
export interface Statement {
  subject: TermText;
  predicate: TermText;
  object: TermText;
  /** Absent for the default graph. */
  graph?: TermText;
  sources: string[];
  confidence: number;
  curated: boolean;
}

export interface Description {
  resolution: Resolution;
  label?: string;
  /** Those of the cluster's members first, then those that point at it. */
  statements: Statement[];
  next?: string;
}

/** Either a link, or the rules that make its two ends variants. */
export interface Step {
  from: string;
  to: string;
  statement?: Pick<Statement, 'subject' | 'predicate' | 'object'>;
  sources?: string[];
  confidence?: number;
  curated?: boolean;
  /** Set on a link that does not merge. */
  held?: Hold | 'guard';
  /** The names of the rules, with commas between. */
  rule?: string;
}

export interface Guard {
  type: 'different-from' | 'all-different' | 'unique-namespace';
  /** The two URIs that it keeps apart. */
  between: [string, string];
  namespace?: string;
}

export interface Explanation {
  from: string;
  to: string;
  same: boolean;
  /** A shortest chain; empty if they are not the same. */
  steps: Step[];
  /** Set if they are not the same. */
  apart?: {
    reason: string;
    /** A shortest chain that would join them if no link were held. */
    chain: Step[];
    held: Conflict[];
    guards: Guard[];
  };
}

export interface Conflict {
  type: 'held-link' | 'kind' | 'guard-between-variants';
  reason: Hold | 'guard' | KindConflict | 'variants';
  subject: string;
  predicate?: string;
  object?: string;
  source?: string;
  confidence?: number;
  curated?: boolean;
  guard?: Guard;
  rule?: string;
  cause: string;
  remedy: string;
  /** The link that was probably meant. */
  meant?: { subject: string; object: string };
}

export interface ClusterRef {
  id: string;
  preferred: string;
  size: number;
}

/** The cluster as it now is, and the clusters that went into it. */
export interface Merge extends ClusterRef {
  type: 'merge';
  from: ClusterRef[];
  /** How many of its URIs are new to the registry. */
  joined: number;
}

/** The cluster as it was, and the clusters that its members are now in. */
export interface Split extends ClusterRef {
  type: 'split';
  into: ClusterRef[];
  /** How many of its URIs no statement mentions any more. */
  removed: number;
}

export interface PreferredChange extends ClusterRef {
  type: 'preferred';
  previous: string;
}

export type ChangeEvent =
  | Merge
  | Split
  | PreferredChange
  /** URIs that joined no earlier cluster, and how many clusters of two or more they form. */
  | { type: 'created'; clusters: number; uris: number }
  /** URIs that had no equivalent, and that no statement mentions any more. */
  | { type: 'removed'; uris: number }
  /** The index was mended, so any cluster may have changed. */
  | { type: 'rebuilt' };

export type Change = ChangeEvent & { cursor: string; at: string; cause: string };

/** What a write led to, or would lead to: the largest 100 of each, largest first, and how many there are in all. */
export interface Effects {
  dryRun: boolean;
  merges: Merge[];
  splits: Split[];
  preferredChanges: PreferredChange[];
  conflicts: Conflict[];
  totals: { merges: number; splits: number; preferredChanges: number; conflicts: number };
}

export interface Suspect {
  subject: string;
  object: string;
  score: number;
  reasons: SuspectReason[];
}

/** One cluster as a graph, with advice on its links. */
export interface Review {
  resolution: Resolution;
  /** A URI with its variants, or a blank node. `group` is where it would fall if the doubtful links were cut. */
  members: { uri: string; authority?: string; label?: string; community: number; group: number }[];
  /** Highest score first. `from` and `to` are places in `members`. */
  links: (Suspect & { from: number; to: number })[];
  /** The URIs of each group, largest first. */
  groups: string[][];
  /** The held links at its members. */
  held: Conflict[];
}

export interface SearchResult extends ClusterRef {
  /** The member that matched. */
  uri: string;
  kind: Kind;
  label?: string;
  /** From 0 to 1, where 1 is an exact label or URI. */
  score: number;
}

export interface Stats {
  statements: number;
  uris: number;
  /** Those of two or more URIs. */
  clusters: number;
  largest: number;
  held: number;
  conflicts: number;
  /** How many clusters there are of each size. */
  sizes: Record<number, number>;
}

export const EXPORT_VIEWS = ['asserted', 'canonical', 'merged', 'equivalences'] as const;
