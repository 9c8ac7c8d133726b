import type { RuleFamily } from './authority-rule.js';

/** What the rules make of one URI. */
export interface Identity {
  canonical: string;
  /**
   * Equal for two URIs exactly when they are variants. It is itself a URI whose key it is: the official spelling where
   * an authority rule has one, else the canonical form under the standards' normalisations.
   */
  key: string;
  /** Set when an authority rule matches. */
  match?: RuleMatch;
}

export interface RuleMatch {
  rule: string;
  /** The rule's place among the active rules, from 0. Users' rules come first. */
  rank: number;
  /**
   * `namespace` is the bare namespace, with no identifier, and `invalid` has something else in the identifier's place.
   * `spelling` makes variants and says nothing of kind.
   */
  role: 'thing' | 'document' | 'namespace' | 'invalid' | 'spelling';
  /** For a document: the official URI of the thing that it is about, where the rule knows it. */
  topic?: string;
  /** For a thing: its official URI with `*` for the identifier, as in `http://purl.obolibrary.org/obo/GO_*`. */
  space?: string;
  /** For a thing: the authority seldom gives one thing two identifiers in this space. */
  rarelyDuplicates?: true;
  /** For a thing: what all of this form name. */
  names?: RuleFamily;
}

export interface UriRules {
  /** Throws `invalid-uri`. */
  identify(uri: string): Identity;
  /** The names of the rules that make two variants the same; empty for equal strings. */
  variantRules(a: string, b: string): string[];
  /** Whether each identifier leads to the same thing in both namespaces, as a variant or through its page. */
  joinNamespaces(a: string, b: string): boolean;
  /** Each canonical, standard and authority rule that changes the URI on the way to its key, in order. */
  trace(uri: string): { rule: string; description: string; result: string }[];
}
