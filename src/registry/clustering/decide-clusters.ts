import { compareSpans, type Span, textOf } from '../../collections/spans.js';
import { ClusterFacts } from '../../identity/cluster-facts.js';
import { hashDocumentOf } from '../../identity/member-notes.js';
import { type Note, settleNotes } from '../../identity/notes.js';
import { NO_RANK, Preference, writtenForm } from '../../identity/preference.js';
import { IS_CANONICAL, IS_OFFICIAL, isBlankNode, isHashUri, kindOf, RETIRED } from '../../identity/traits.js';
import { type Cluster, NO_URI, type Origin } from '../../store/layout/cluster-record.js';
import type { Member } from '../../store/layout/member-page.js';
import type { Loss } from '../../store/layout/members.js';
import { MemberTexts, SPAN_MEASURES } from '../../store/layout/member-texts.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { type Placement, URIS_NAMED } from './placement.js';
import type { Region } from './region.js';

const HEAP_FOR_A_MEMBER = 120;
const LEAST_FETCHED = 1 << 16;
/** A fetch is quick where it finds several texts on each page of terms. */
const MOST_FETCHES = 16;
const NO_NODES: readonly number[] = [];

/** A cluster as it is going to be. If it grows from a stored cluster, its base, then `members` are those that it gains. */
export class Draft extends ClusterFacts<Span> {
  readonly members: Member[] = [];
  /** The first page of the base's members. */
  baseMembers: Member[] = [];
  /** What the base loses. A cluster with a loss gains no link, so it is always a base. */
  loss: Loss | undefined = undefined;
  /** The base's own nodes that are taken in again, since they have changed. */
  retaken = NO_NODES;
  readonly origins: Origin[] = [];
  /** The first few of its URIs that are new to the registry. */
  readonly newcomers: Span[] = [];
  blanks: number[] = [];
  notes: Note[] = [];

  constructor(
    preference: Preference<Span>,
    readonly key: number,
    readonly base: Cluster | undefined,
  ) {
    super(preference, NO_URI);
  }

  addMember(member: Member, traits: number): void {
    this.members.push(member);
    if (isHashUri(traits)) this.notes.push(hashDocumentOf(textOf(member)));
  }

  addNewcomer(uri: Span): void {
    if (this.newcomers.length < URIS_NAMED) this.newcomers.push(uri);
  }

  addNotes(notes: Note[] | undefined): void {
    for (let i = 0; notes && i < notes.length; i++) this.notes.push(notes[i]!);
  }
}

/** The cluster that each set of a region makes, in the order of their keys. A draft is good until the next is asked for. */
export function* decideClusters(state: RegistryState, region: Region, placement: Placement): Generator<Draft> {
  const drafter = new Drafter(state, region, placement);
  const { members: slots, ends } = region.sets.grouped(placement.inKeyOrder());
  for (let set = 0, from = 0; set < ends.length; from = ends[set++]!) yield drafter.draft(slots, from, ends[set]!);
}

class Drafter {
  private readonly texts: MemberTexts;
  private readonly preference: Preference<Span>;
  /** The range of the list of slots whose texts are fetched. */
  private fetchStart = 0;
  private fetchEnd = 0;
  /** Of the nodes in that range. */
  private fetchedTraits = new Int32Array(0);

  constructor(
    private readonly state: RegistryState,
    private readonly region: Region,
    private readonly placement: Placement,
  ) {
    this.texts = new MemberTexts(state.terms, state.clusters);
    this.preference = new Preference(state.policy.preferred, SPAN_MEASURES);
  }

  /** The slots of one set lie from `from` to `to`, with its root first. */
  draft(slots: Int32Array, from: number, to: number): Draft {
    const { region, placement, texts } = this;
    const root = slots[from]!;
    const draft = new Draft(this.preference, placement.keyOf(root), placement.bases.get(root));
    expectHeap((to - from) * HEAP_FOR_A_MEMBER);
    texts.clear();
    if (to > this.fetchEnd) this.fetch(slots, from, to);
    for (const { cluster, uris } of placement.sharesOf(root))
      draft.origins.push({ cluster, mention: texts.outlineOf(cluster), uris });
    for (let at = from; at < to; at++) {
      const slot = slots[at]!;
      const whole = region.wholeAt(slot);
      if (whole) {
        this.addWhole(draft, whole);
        const refreshed = region.refreshed.get(slot) ?? NO_NODES;
        for (const node of refreshed) this.addNode(draft, node);
        if (whole === draft.base) draft.retaken = refreshed;
      } else this.addNode(draft, region.termAt(slot), at - this.fetchStart);
      if (region.notes.size > 0) draft.addNotes(region.notes.get(slot));
    }
    if (draft.blanks.length > 0) draft.blanks = [...new Set(draft.blanks)].sort((a, b) => a - b);
    if (draft.notes.length > 0)
      draft.notes = settleNotes(draft.notes, draft.key, (node) => this.state.nodes.clusterOf(node));
    return draft;
  }

  private fetch(slots: Int32Array, from: number, atLeastTo: number): void {
    const { region, state } = this;
    const count = Math.max(LEAST_FETCHED, Math.ceil(slots.length / MOST_FETCHES), atLeastTo - from);
    const to = Math.min(from + count, slots.length);
    const terms = new Int32Array(to - from);
    const traits = (this.fetchedTraits = new Int32Array(to - from));
    for (let i = 0; i < terms.length; i++) {
      if (slots[from + i]! < region.openSlots)
        traits[i] = state.nodes.traitsOf((terms[i] = region.termAt(slots[from + i]!)));
    }
    this.texts.fetch(terms);
    [this.fetchStart, this.fetchEnd] = [from, to];
  }

  private addWhole(draft: Draft, whole: Cluster): void {
    const first = this.texts.ofPage(whole);
    draft.includeKind(whole.kind);
    draft.addNotes(whole.notes);
    for (const node of whole.extras.blanks ?? []) draft.blanks.push(node);
    if (whole.size === 0) return;
    const mention = this.texts.outlineOf(whole, first);
    const loss = this.placement.lossOf(whole);
    if (this.placement.isDeposed(whole)) draft.includeUri(whole.anchor, NO_URI, NO_RANK);
    else draft.includeUri(whole.anchor, mention.preferredUri, whole.rank, whole.extras.written);
    draft.origins.push({ cluster: whole, mention, uris: whole.size - (loss?.uris ?? 0) });
    if (whole === draft.base) {
      draft.baseMembers = first;
      draft.loss = loss;
      return;
    }
    for (const page of this.placement.pagesOf(whole))
      for (const member of page === whole ? first : this.texts.ofPage(page)) draft.members.push(member);
  }

  /** `fetched` is its place among the fetched texts, if it has one. */
  private addNode(draft: Draft, node: number, fetched?: number): void {
    const { state, preference, texts } = this;
    const { nodes } = state;
    const nodeTraits = fetched === undefined ? nodes.traitsOf(node) : this.fetchedTraits[fetched]!;
    draft.includeKind(kindOf(nodeTraits));
    if (isBlankNode(nodeTraits)) return void draft.blanks.push(node);
    if (nodeTraits & RETIRED) draft.notes.push({ type: 'replaced', key: state.keyOf(node) });
    // Nearly every node has one spelling, which is canonical.
    if (nodeTraits & IS_CANONICAL && nodes.nextSpelling(node) === 0) {
      const uri = fetched === undefined ? texts.ofTerm(node, node) : texts.ofFetched(fetched, node);
      draft.addMember(uri, nodeTraits);
      if (draft.newcomers.length < URIS_NAMED && this.placement.isNew(node)) draft.addNewcomer(uri);
      return draft.includeUri(node, uri, preference.rankOf(uri, nodeTraits, nodeTraits, nodes.ruleOf(node)));
    }
    this.addSpellings(draft, node, nodeTraits);
  }

  private addSpellings(draft: Draft, node: number, nodeTraits: number): void {
    const { state, preference, texts } = this;
    const { nodes } = state;
    const spellings = nodes
      .spellingsOf(node)
      .filter((term) => nodes.usesOf(term) > 0)
      .map((term) => {
        const traits = nodes.traitsOf(term);
        const uri = traits & IS_CANONICAL ? texts.ofTerm(term, node) : texts.ofText(state.canonicalOf(term), node);
        draft.addMember(uri, traits);
        return { term, traits, uri, rank: preference.rankOf(uri, traits, nodeTraits, nodes.ruleOf(term)) };
      });
    if (draft.newcomers.length < URIS_NAMED) this.addNewSpellings(draft, spellings);
    const { uri, rank, traits } = preference.bestSpelling(spellings);
    const asserted = spellings
      .filter((one) => compareSpans(one.uri, uri) === 0)
      .map(({ term }) => state.terms.text(term));
    draft.includeUri(node, uri, rank, writtenForm(textOf(uri), (traits & IS_OFFICIAL) !== 0, asserted));
  }

  /** A new spelling is a new URI only if no earlier one has its canonical form. */
  private addNewSpellings(draft: Draft, spellings: { term: number; uri: Span }[]): void {
    const fresh = spellings.filter(({ term }) => this.placement.isNew(term));
    if (fresh.length === 0) return;
    const seen = new Set(spellings.filter(({ term }) => !this.placement.isNew(term)).map(({ uri }) => textOf(uri)));
    for (const { uri } of fresh) if (seen.size < seen.add(textOf(uri)).size) draft.addNewcomer(uri);
  }
}
