/** Everything that links connect, before any of them is held. Members are numbered by their place in `members`. */
export interface Component {
  members: Member[];
  /** The link statements between different members. */
  claims: Claim[];
}

/** A URI with its variants, or a blank node. */
export interface Member {
  /** The identifier space that issued it, as any number but 0. It is 0 for a retired URI, and `BLANK_SPACE` for a blank node. */
  space: number;
  /** Its authority rarely has two identifiers for one thing. */
  rarelyDuplicated: boolean;
  /** Whether it is a person: see `personhoodOf`. */
  personhood: number;
  /** A rule says what it names, which no count of links outweighs. */
  hasRuledFamily: boolean;
  /** A curator registered it as a thing. */
  registered: boolean;
  labels: readonly Label[];
  /** The explicit guards that it is under. */
  guards: readonly string[];
}

export interface Label {
  text: string;
  /** In a form that is equal for equal names. */
  name: string;
  /** It is in English, or in no language. */
  isMain: boolean;
  /** It is a `skos:altLabel` or the like. */
  isAlternative: boolean;
  /** It was put together from a given and a family name. */
  isComposed?: boolean;
  source: number;
}

export interface Claim {
  subject: number;
  object: number;
  source: number;
  curated: boolean;
  /** The source's place in the configured order: lower is stronger. */
  priority: number;
  confidence: number;
  /** It was derived from other links, as a table of equivalences points each member at its preferred URI. */
  derived?: boolean;
}

/** Two members with a link between them. */
export interface Edge {
  a: number;
  b: number;
}

/** The kinds of evidence that are inferred, and that `merging: all` turns off. */
export type InferredReason = 'rival-types' | 'rival-records' | 'rival-identifiers' | 'rival-communities';

/** The evidence that two members are different things. */
export interface Objection {
  reason: 'guard' | InferredReason;
  between: [number, number];
  /** For a guard: its name. */
  guard?: string;
  /** For communities: how many namespaces have a different identifier in each. */
  namespaces?: number;
}

/** Why a link is held. */
export interface Ruling extends Objection {
  /** How many equally strong links are held, this one included, because the evidence cannot choose among them. */
  tied?: number;
  /** A curator has linked one of its ends to one of the rivals, which is why this link gave way. */
  outranked?: true;
}

/** Why a cluster looks like several things, though the evidence was too weak to hold a link. */
export interface Doubt {
  reason: InferredReason;
  /** One member for each of the things. */
  rivals: number[];
  /** About how many members would leave. */
  leaving: number;
  /** For communities: in how many namespaces they differ. */
  namespaces?: number;
}

/** What a kind of evidence finds: members that must not share a cluster, unless they are of one side. */
export interface Rivals {
  reason: Objection['reason'];
  guard?: string;
  members: number[];
  /** In step with `members`. Equal numbers are one side. */
  sides: number[];
}
