import { IntList } from '../../collections/int-list.js';
import { addTo } from '../../collections/maps.js';
import { WARM_BATCH } from '../../collections/warm.js';
import { type Note, settleNotes } from '../../identity/notes.js';
import { isPreferredOver, NO_RANK, rankOfMember } from '../../identity/preference.js';
import { IS_BLANK, type Kind, kindOf } from '../../identity/traits.js';
import { documentOf } from '../../uri/index.js';
import { type Cluster, type Extras, type Members, NO_EXTRAS } from './cluster-record.js';
import { ClusterWriter, type NotedCluster } from './cluster-table.js';
import type { Journal } from './journal.js';
import { addMembers, joinMembers, PAGE_MEMBERS, sortMembers } from './members.js';
import type { Region } from './region.js';
import type { Writer } from './view.js';

/** A cluster in the making. */
class Draft implements Cluster {
  key = 0;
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
  /** The largest whole cluster in it, which the rest is added to. */
  base: NotedCluster | undefined = undefined;
  /** How many of its URIs come from each earlier cluster. */
  origins: Map<number, number> | undefined = undefined;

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

  comesFrom(key: number, uris: number): void {
    addTo((this.origins ??= new Map()), key, uris);
  }
}

type Grouped = ReturnType<Region['sets']['grouped']>;

export interface History {
  /** The clusters that were taken apart. */
  dissolved: Map<number, NotedCluster>;
  /** The key of the cluster that a term was in before this write, or 0. */
  clusterBefore(term: number): number;
  /** False when the earlier clusters' rows are gone already. */
  stored: boolean;
}

/** Writes one cluster for each set of a region. */
export class Summariser {
  private readonly rows: ClusterWriter;
  /** The members of each whole cluster that has several pages and joins a larger one. */
  private readonly absorbed = new Map<number, Members>();
  private readonly reusedKeys = new Set<number>();

  constructor(
    private readonly writer: Writer,
    private readonly region: Region,
    private readonly history: History,
    private readonly journal: Journal,
  ) {
    this.rows = new ClusterWriter(writer.transaction, writer.state);
  }

  async write(): Promise<void> {
    const { region, rows, history } = this;
    const grouped = region.sets.grouped();
    await this.loadAbsorbed(grouped);
    for (const slots of this.sets(grouped)) {
      const draft = this.draft(slots);
      if (!draft.base && draft.uris.length + draft.blanks.length === 0) continue;
      const size = draft.uris.length + (draft.base?.size ?? 0);
      if (size < PAGE_MEMBERS * 2) {
        const members = draft.base ? joinMembers(draft.base, draft) : sortMembers(draft);
        this.finish(draft, slots[0]!, members, undefined, members.uris.length);
      } else {
        const paged = await addMembers(this.writer.clusters, rows, draft.base, draft);
        this.finish(draft, slots[0]!, paged.first, paged.pages, paged.size);
      }
      if (rows.isFull) await rows.flush();
    }
    for (const cluster of history.stored ? history.dissolved.values() : []) {
      if (!this.reusedKeys.has(cluster.key)) rows.remove(cluster, { key: false, pages: false });
    }
    await rows.finish();
  }

  /** The slots of each set, with their nodes read ahead. */
  private *sets({ members, ends }: Grouped): Generator<number[]> {
    const { nodes, terms } = this.writer;
    const { open } = this.region;
    const ahead = new IntList();
    for (let set = 0, at = 0, warmEnd = 0; set < ends.length; set++) {
      if (at >= warmEnd) {
        warmEnd = Math.min(at + WARM_BATCH, members.length);
        ahead.length = 0;
        for (let next = at; next < warmEnd; next++) if (members[next]! < open.length) ahead.push(open[members[next]!]!);
        nodes.warm(ahead.values());
        terms.warm(ahead.values());
      }
      const slots: number[] = [];
      while (at < ends[set]!) slots.push(members[at++]!);
      yield slots;
    }
  }

  private baseOf(slots: number[]): NotedCluster | undefined {
    let base: NotedCluster | undefined;
    for (const slot of slots) {
      const whole = this.region.wholeAt(slot);
      if (whole && (!base || whole.size > base.size)) base = whole;
    }
    return base;
  }

  /** Loads the nodes that will point to another cluster, and those at the far end of stored notes. */
  private async loadAbsorbed(grouped: Grouped): Promise<void> {
    const { region, writer } = this;
    if (region.wholes.length === 0) return;
    const wanted = new IntList();
    for (const slots of this.sets(grouped)) {
      const base = this.baseOf(slots);
      for (const slot of base ? slots : []) {
        const whole = region.wholeAt(slot);
        if (!whole) continue;
        for (const note of whole.notes) if ('other' in note && note.other) wanted.push(note.other);
        if (whole === base) continue;
        if (whole.extras.pages) this.absorbed.set(whole.key, await writer.clusters.allMembers(whole));
        for (const node of (this.absorbed.get(whole.key) ?? whole).nodes) wanted.push(node);
        for (const node of whole.extras.blanks ?? []) wanted.push(node);
      }
    }
    await writer.nodes.load(wanted.values());
  }

  private draft(slots: number[]): Draft {
    const { region } = this;
    const draft = new Draft();
    draft.base = this.baseOf(slots);
    for (const slot of slots) {
      const whole = region.wholeAt(slot);
      if (whole) {
        this.addWhole(draft, whole);
        for (const node of region.refreshed.get(slot) ?? []) this.addNode(draft, node, false);
      } else this.addNode(draft, region.open[slot]!, true);
      if (region.notes.size > 0) draft.addNotes(region.notes.get(slot));
    }
    draft.key = draft.base?.key ?? this.inheritedKey(draft) ?? this.rows.newKey();
    for (const node of draft.nodes) this.writer.nodes.setCluster(node, draft.key);
    for (const node of draft.blanks) this.writer.nodes.setCluster(node, draft.key);
    return draft;
  }

  /** The part that holds most of a dissolved cluster keeps its key, so that most nodes point where they did. */
  private inheritedKey(draft: Draft): number | undefined {
    if (!draft.origins || !this.history.stored) return undefined;
    for (const [key, uris] of draft.origins) {
      const earlier = this.history.dissolved.get(key)!;
      if (uris * 2 <= earlier.size) continue;
      this.reusedKeys.add(key);
      this.rows.remove(earlier, { key: true, pages: false });
      return key;
    }
    return undefined;
  }

  private addWhole(draft: Draft, whole: NotedCluster): void {
    const isBase = whole === draft.base;
    draft.include(whole.anchor, whole.kind, whole.preferred, whole.rank);
    draft.addNotes(whole.notes);
    draft.comesFrom(whole.key, whole.size);
    this.journal.recall(whole);
    this.rows.remove(whole, { key: isBase, pages: isBase });
    if (isBase) return;
    const { uris, nodes } = this.absorbed.get(whole.key) ?? whole;
    for (const uri of uris) draft.uris.push(uri);
    for (const node of nodes) draft.nodes.push(node);
    for (const node of whole.extras.blanks ?? []) draft.blanks.push(node);
  }

  private addNode(draft: Draft, node: number, isOpen: boolean): void {
    const { writer } = this;
    const { nodes } = writer;
    const traits = nodes.traitsOf(node);
    const first = draft.uris.length;
    let counted: string[] | undefined;
    for (let term = node; term !== 0; term = nodes.nextSpelling(term)) {
      if (nodes.usesOf(term) === 0) continue;
      if (traits & IS_BLANK) {
        draft.blanks.push(node);
        draft.include(0, kindOf(traits), '', NO_RANK);
        return;
      }
      const uri = writer.canonicalOf(term);
      draft.uris.push(uri);
      draft.nodes.push(node);
      draft.include(
        node,
        kindOf(traits),
        uri,
        rankOfMember(uri, nodes.traitsOf(term), traits, writer.settings.preferred),
      );
      if (uri.includes('#')) draft.notes.push({ type: 'document', role: 'hash', uri: documentOf(uri) });
      const before = isOpen ? this.history.clusterBefore(term) : 0;
      if (before === 0 || counted?.includes(uri)) continue;
      (counted ??= []).push(uri);
      draft.comesFrom(before, 1);
    }
    if (draft.uris.length === first) nodes.setCluster(node, 0);
  }

  private finish(draft: Draft, slot: number, first: Members, pages: Extras['pages'], size: number): void {
    const { region } = this;
    draft.uris = first.uris;
    draft.nodes = first.nodes;
    draft.size = size;
    let { blanks, notes } = draft;
    if (blanks.length > 0 || draft.base?.extras.blanks) {
      blanks = [...new Set(blanks.concat(draft.base?.extras.blanks ?? []))].sort((a, b) => a - b);
    }
    if (notes.length > 0) {
      notes = settleNotes(notes, (node) => {
        const other = region.findSlot(node);
        return other >= 0 && region.sets.rootOf(other) === slot;
      });
    }
    this.rows.put(draft, blanks, pages, notes);
    this.journal.record(draft, draft.origins, notes);
  }
}
