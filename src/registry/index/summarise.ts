import { IntList } from '../../collections/int-list.js';
import { WARM_BATCH } from '../../collections/warm.js';
import { type Note, settleNotes } from '../../identity/notes.js';
import { isPreferredOver, NO_RANK, rankOfMember } from '../../identity/preference.js';
import { IS_BLANK, type Kind, kindOf } from '../../identity/traits.js';
import { documentOf } from '../../uri/index.js';
import { type Cluster, type Extras, type Members, NO_EXTRAS } from './cluster-record.js';
import type { ClusterWriter, NotedCluster } from './cluster-table.js';
import type { Journal } from './journal.js';
import { addMembers, joinMembers, PAGE_MEMBERS, sortMembers } from './members.js';
import type { Placement } from './placement.js';
import type { Region } from './region.js';
import type { View } from './view.js';

/** A cluster in the making. Its members and blanks are those that its base lacks, until it is finished. */
class Draft implements Cluster {
  anchor = 0;
  kind: Kind = 'unknown';
  size = 0;
  preferred = '';
  rank = NO_RANK;
  uris: string[] = [];
  nodes: number[] = [];
  extras = NO_EXTRAS;
  blanks: number[] = [];
  notes: Note[] = [];

  constructor(
    readonly key: number,
    readonly base: NotedCluster | undefined,
  ) {}

  include(anchor: number, kind: Kind, preferred: string, rank: number): void {
    if (anchor !== 0 && (this.anchor === 0 || anchor < this.anchor)) this.anchor = anchor;
    if (kind !== 'unknown') this.kind = kind;
    if (!isPreferredOver(preferred, rank, this.preferred, this.rank)) return;
    this.preferred = preferred;
    this.rank = rank;
  }

  addNotes(notes: Note[] | undefined): void {
    if (notes) for (const note of notes) this.notes.push(note);
  }
}

/** Writes one cluster for each set of a region, whose nodes have been placed. */
export class Summariser {
  constructor(
    private readonly view: View,
    private readonly region: Region,
    private readonly placement: Placement,
    private readonly rows: ClusterWriter,
    private readonly journal: Journal,
  ) {}

  async write(): Promise<void> {
    const { view, region, rows } = this;
    await view.nodes.load(
      region.wholes.flatMap(({ notes }) => notes.flatMap((note) => ('other' in note && note.other) || [])),
    );
    for (const slots of this.sets()) {
      const root = slots[0]!;
      if (this.placement.keys[root] === 0) continue;
      const draft = this.draft(slots);
      if (draft.uris.length + (draft.base?.size ?? 0) < PAGE_MEMBERS * 2) {
        const members = draft.base ? joinMembers(draft.base, draft) : sortMembers(draft);
        this.finish(draft, root, members, undefined, members.uris.length);
      } else {
        const paged = await addMembers(view.clusters, rows, draft.base, draft);
        this.finish(draft, root, paged.first, paged.pages, paged.size);
      }
      if (rows.isFull) await rows.flush();
    }
  }

  /** The slots of each set, with their nodes read ahead. */
  private *sets(): Generator<number[]> {
    const { nodes, terms } = this.view;
    const { open, sets } = this.region;
    const { members, ends } = sets.grouped();
    const ahead = new IntList();
    for (let set = 0, at = 0, warmEnd = 0; set < ends.length; set++) {
      if (at >= warmEnd) {
        warmEnd = Math.min(at + WARM_BATCH, members.length);
        ahead.length = 0;
        for (let next = at; next < warmEnd; next++) if (members[next]! < open.length) ahead.push(open[members[next]!]!);
        nodes.warmTraits(ahead.values());
        terms.warm(ahead.values());
      }
      const slots: number[] = [];
      while (at < ends[set]!) slots.push(members[at++]!);
      yield slots;
    }
  }

  private draft(slots: number[]): Draft {
    const { region, placement } = this;
    const draft = new Draft(placement.keys[slots[0]!]!, placement.bases.get(slots[0]!));
    for (const slot of slots) {
      const whole = region.wholeAt(slot);
      if (whole) {
        this.addWhole(draft, whole);
        for (const node of region.refreshed.get(slot) ?? []) this.addNode(draft, node);
      } else this.addNode(draft, region.open[slot]!);
      if (region.notes.size > 0) draft.addNotes(region.notes.get(slot));
    }
    return draft;
  }

  private addWhole(draft: Draft, whole: NotedCluster): void {
    const isBase = whole === draft.base;
    draft.include(whole.anchor, whole.kind, whole.preferred, whole.rank);
    draft.addNotes(whole.notes);
    this.journal.recall(whole);
    this.rows.remove(whole, { key: isBase, pages: isBase });
    if (isBase) return;
    const { uris, nodes } = this.placement.membersOf(whole);
    for (const uri of uris) draft.uris.push(uri);
    for (const node of nodes) draft.nodes.push(node);
    for (const node of whole.extras.blanks ?? []) draft.blanks.push(node);
  }

  private addNode(draft: Draft, node: number): void {
    const { view } = this;
    const { nodes } = view;
    const traits = nodes.traitsOf(node);
    if (traits & IS_BLANK) {
      draft.blanks.push(node);
      return draft.include(0, kindOf(traits), '', NO_RANK);
    }
    const hasVariants = nodes.nextSpelling(node) !== 0;
    for (let term = node; term !== 0; term = nodes.nextSpelling(term)) {
      // A placed node with one spelling is in use, which spares a read from far away in memory.
      if (hasVariants && nodes.usesOf(term) === 0) continue;
      const uri = view.canonicalOf(term);
      draft.uris.push(uri);
      draft.nodes.push(node);
      draft.include(
        node,
        kindOf(traits),
        uri,
        rankOfMember(uri, nodes.traitsOf(term), traits, view.settings.preferred),
      );
      if (uri.includes('#')) draft.notes.push({ type: 'document', role: 'hash', uri: documentOf(uri) });
    }
  }

  private finish(draft: Draft, root: number, first: Members, pages: Extras['pages'], size: number): void {
    draft.uris = first.uris;
    draft.nodes = first.nodes;
    draft.size = size;
    let { blanks, notes } = draft;
    if (blanks.length > 0 || draft.base?.extras.blanks) {
      blanks = [...new Set(blanks.concat(draft.base?.extras.blanks ?? []))].sort((a, b) => a - b);
    }
    if (notes.length > 0) notes = settleNotes(notes, (node) => this.view.nodes.clusterOf(node) === draft.key);
    this.rows.put(draft, blanks, pages, notes);
    this.journal.record(draft, this.placement.origins.get(root), notes);
  }
}
