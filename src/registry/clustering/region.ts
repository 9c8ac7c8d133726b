import { DisjointSets } from '../../collections/disjoint-sets.js';
import { IntList } from '../../collections/int-list.js';
import { IntMap } from '../../collections/int-map.js';
import { pushTo } from '../../collections/maps.js';
import { SparseInts } from '../../collections/sparse-ints.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { isLink } from '../../identity/meaning.js';
import { noteMember } from '../../identity/member-notes.js';
import { type AddNote, type End, type Note, type NotedStatement, noteStatement } from '../../identity/notes.js';
import { IS_RESOURCE } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';

const HEAP_FOR_A_NOTE = 300;

/**
 * The part of the graph that a write reaches. Its units, called slots, are numbered from 0 and joined by links into sets,
 * each of which becomes a cluster. A slot is one of two things:
 * - an open node, all of whose statements are at hand;
 * - a whole cluster: a stored one that has lost nothing, so that its members need not be read.
 *
 * The slots of the stored open nodes come first, then one for each term that this write made, then the whole clusters.
 * A new term's slot follows from its id, so a large import needs no table of them. The slots of literals stay unused.
 */
export class Region {
  readonly sets: DisjointSets;
  /** How many slots come before those of the whole clusters. */
  readonly openSlots: number;
  /** The whole clusters. The first has the slot `openSlots`. */
  wholes: Cluster[] = [];
  /** New notes, by slot. */
  readonly notes = new IntMap<Note[]>();
  /** By the slot of a whole cluster: its nodes that have gained something, such as a spelling or a pin. */
  readonly refreshed = new IntMap<number[]>();
  /** The links that merge unless they are contested. */
  readonly links: ReadonlyTuples[] = [];
  /** For each link that closes a cycle: the slot of its subject. */
  readonly cycles = new IntList();
  private readonly storedSlots = new SparseInts();
  private readonly wholeSlots = new SparseInts();
  private readonly freshOffset: number;
  private readonly wholeKeys: number[] = [];

  private constructor(
    private readonly state: RegistryState,
    /** The stored nodes that are open. Their slots come first. */
    private readonly stored: Int32Array,
  ) {
    this.freshOffset = state.nodes.firstFresh - stored.length;
    this.openSlots = state.terms.nextId - this.freshOffset;
    this.sets = new DisjointSets(this.openSlots);
    for (let slot = 0; slot < stored.length; slot++) this.storedSlots.set(stored[slot]!, slot + 1);
  }

  /** `standing` holds the earlier statements of the open nodes, and may repeat some of `added`. */
  static async connect(
    state: RegistryState,
    stored: Int32Array,
    refreshed: Int32Array,
    added: ReadonlyTuples,
    standing: ReadonlyTuples,
    load: (keys: number[]) => Promise<Cluster[]>,
  ): Promise<Region> {
    const region = new Region(state, stored);
    const { addNote } = region;
    await region.follow(added, addNote);
    // A whole cluster has the notes of earlier statements already.
    await region.follow(standing, (node, note) => region.isOpen(node) && addNote(node, note));
    region.forEachOpen((node) => region.noteMember(node));
    for (const node of refreshed) {
      if (region.isOpen(node) || state.nodes.clusterOf(node) === 0) continue;
      pushTo(region.refreshed, region.slotOf(node), node);
      region.noteMember(node);
    }
    region.wholes = await load(region.wholeKeys);
    return region;
  }

  isOpen(node: number): boolean {
    return this.openSlotOf(node) >= 0;
  }

  /** The node of an open slot. */
  termAt(slot: number): number {
    return slot < this.stored.length ? this.stored[slot]! : slot + this.freshOffset;
  }

  forEachOpen(visit: (node: number, slot: number) => void): void {
    const { nodes } = this.state;
    for (let slot = 0; slot < this.openSlots; slot++) {
      const term = this.termAt(slot);
      if (nodes.traitsOf(term) & IS_RESOURCE && nodes.nodeOf(term) === term) visit(term, slot);
    }
  }

  wholeAt(slot: number): Cluster | undefined {
    return slot < this.openSlots ? undefined : this.wholes[slot - this.openSlots];
  }

  /** The slot of a term's node, or -1 if it lies outside the region. */
  findSlot(term: number): number {
    const { nodes } = this.state;
    const slot = this.openSlotOf(nodes.nodeOf(term));
    return slot >= 0 ? slot : this.wholeSlots.get(nodes.clusterOf(term)) - 1;
  }

  readonly addNote: AddNote = (node, note) => {
    expectHeap(HEAP_FOR_A_NOTE);
    pushTo(this.notes, this.slotOf(node), note);
  };

  private describe(subject: number, object: number, context: number): NotedStatement {
    const { meanings } = this.state;
    const meaning = meanings.of(object, context);
    const verdict = isLink(meaning) ? meanings.verdictOf(subject, object, context) : undefined;
    return { subject: this.endOf(subject), object: this.endOf(object), context, meaning, verdict };
  }

  private openSlotOf(node: number): number {
    return node >= this.state.nodes.firstFresh ? node - this.freshOffset : this.storedSlots.get(node) - 1;
  }

  private endOf(term: number): End {
    const { nodes } = this.state;
    return { term, node: nodes.nodeOf(term), traits: nodes.nodeTraitsOf(term) };
  }

  private slotOf(term: number): number {
    const found = this.findSlot(term);
    if (found >= 0) return found;
    const key = this.state.nodes.clusterOf(term);
    const slot = this.sets.add();
    this.wholeKeys.push(key);
    this.wholeSlots.set(key, slot + 1);
    return slot;
  }

  private async follow(statements: ReadonlyTuples, addNote: AddNote): Promise<void> {
    const { meanings, nodes } = this.state;
    const noted = new Tuples();
    const links = statements.filter((subject, object, context) => {
      const meaning = meanings.of(object, context);
      if (isLink(meaning) && meanings.verdictOf(subject, object, context) === 'merges') return true;
      if (meaning.relation !== 'trait' && nodes.traitsOf(object) & IS_RESOURCE) noted.push(subject, object, context);
      return false;
    });
    links.forEach((subject, object) => {
      const slot = this.slotOf(subject);
      if (!this.sets.join(slot, this.slotOf(object))) this.cycles.push(slot);
    });
    this.links.push(links);
    await this.state.loadTexts(noted);
    noted.forEach((subject, object, context) =>
      noteStatement(this.describe(subject, object, context), this.state, addNote),
    );
  }

  private noteMember(node: number): void {
    const { nodes, policy } = this.state;
    noteMember(node, nodes.traitsOf(node), policy.unique, this.urisOf, this.addNote);
  }

  private readonly urisOf = (node: number): string[] => this.state.urisOf(node);
}
