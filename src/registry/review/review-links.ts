import { compareText } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import type { ClusterGraph, ClusterReview, GraphLink, GraphMember } from '../../identity/suspect-types.js';
import { RETIRED, RULE_THING } from '../../identity/traits.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Review, Suspect } from '../types.js';

type ScoredLink = Review['links'][number];

export const mostSuspectFirst = (a: Suspect, b: Suspect): number =>
  b.score - a.score || compareText(a.subject, b.subject) || compareText(a.object, b.object);

interface Pair {
  subject: string;
  object: string;
  /** Of the statement that has it so. */
  row: number;
}

/** Each pair of spellings once, as the first of its statements in text order has it. */
export function distinctPairs(
  { terms }: RegistryState,
  links: ReadonlyTuples,
  isWanted: (row: number) => boolean = () => true,
): Pair[] {
  const pairs = new Map<string, Pair>();
  for (let row = 0; row < links.length; row++) {
    if (!isWanted(row)) continue;
    const [a, b] = [links.at(row, 0), links.at(row, 1)];
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    const subject = terms.text(a);
    if (!pairs.has(key) || subject < pairs.get(key)!.subject) pairs.set(key, { subject, object: terms.text(b), row });
  }
  return [...pairs.values()];
}

/** The graph of one cluster. It takes the merging links, with the names of their nodes loaded. */
export class LinkGraph implements ClusterGraph {
  readonly members: GraphMember[] = [];
  readonly links: GraphLink[] = [];
  /** By node: its place in `members`. */
  private readonly places = new Map<number, number>();
  /** For each statement: the place of its link in `links`. */
  private readonly linkPlaces: number[];

  constructor(
    private readonly state: RegistryState,
    private readonly statements: ReadonlyTuples,
    private readonly labels: Map<number, string[]>,
    firstMembers: number[] = [],
  ) {
    for (const node of firstMembers) this.placeOf(node);
    const pairs = new Map<number, { place: number; sources: Set<number> }>();
    this.linkPlaces = statements.map((subjectTerm, objectTerm, context) => {
      const [subject, object] = [this.placeOf(subjectTerm), this.placeOf(objectTerm)];
      const { source, confidence, curated } = state.statements.context(context);
      // Squares lie far enough apart for each pair to have its own number, and a small one.
      const key = Math.min(subject, object) + Math.max(subject, object) ** 2;
      let pair = pairs.get(key);
      if (!pair) {
        pairs.set(key, (pair = { place: this.links.length, sources: new Set() }));
        this.links.push({ subject, object, returned: false, sources: 0, confidence, curated });
      }
      const link = this.links[pair.place]!;
      link.returned ||= link.subject !== subject;
      link.sources = pair.sources.add(source).size;
      link.confidence = Math.max(link.confidence, confidence);
      link.curated ||= curated;
      return pair.place;
    });
  }

  /** Each pair of spellings that has at least the lowest score. `scores` is in step with `links`. */
  scored(scores: ClusterReview['links'], lowest = 0): ScoredLink[] {
    const scoreAt = (row: number): ClusterReview['links'][number] => scores[this.linkPlaces[row]!]!;
    const { state, statements } = this;
    return distinctPairs(state, statements, (row) => scoreAt(row).score >= lowest).map(({ subject, object, row }) => ({
      subject,
      object,
      ...scoreAt(row),
      from: this.placeOf(statements.at(row, 0)),
      to: this.placeOf(statements.at(row, 1)),
    }));
  }

  private placeOf(term: number): number {
    const { state, places } = this;
    const node = state.nodes.nodeOf(term);
    const known = places.get(node);
    if (known !== undefined) return known;
    const traits = state.nodes.traitsOf(node);
    const uri = state.nameOf(node);
    const match = traits & RULE_THING ? state.policy.rules.identify(uri).match : undefined;
    const labels = this.labels.get(node)?.sort() ?? [];
    this.members.push({ uri, authority: match?.rule, space: match?.space, retired: (traits & RETIRED) !== 0, labels });
    places.set(node, places.size);
    return places.size - 1;
  }
}
