import { IntList } from '../../collections/int-list.js';
import { BOTH, personhoodOf } from '../../identity/merging/evidence/rival-types.js';
import { mayBeRival, Screen } from '../../identity/merging/screen.js';
import type { Note } from '../../identity/notes.js';
import { LABELLED } from '../../identity/traits.js';
import { Census } from '../../store/layout/census.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import { barredTangleOf } from './barred-tangle.js';
import { censusAfter, liveSpaceOf } from './censuses.js';
import type { Region } from './region.js';

const NO_NOTES: Note[] = [];
/** A write that reaches more clusters than this takes the contested ones apart, and reads no tangle first. */
const FEW_CLUSTERS = 256;

const isGuard = ({ type }: Note): boolean => type === 'guard';

const isContestedCluster = ({ notes }: Cluster): boolean =>
  notes.some(({ type }) => type === 'rival' || type === 'doubt');

/**
 * The slots of each set in which a link may have to be held, or a held one released, in ascending order.
 * `redescribed` lists the stored nodes whose labels, types or registration have changed.
 */
export function findDisputes(state: RegistryState, region: Region, redescribed: Int32Array): Promise<Int32Array[]> {
  return new DisputeFinder(state, region).find(redescribed);
}

class DisputeFinder {
  private readonly careful: boolean;
  private readonly roots: Int32Array;
  /** By root: how many of its links closed a cycle, up to 2. */
  private readonly cycles: Uint8Array;
  /** The slots of whole clusters in which what a record says has changed. */
  private readonly stirred = new Set<number>();
  /** By root: the clusters outside its set that barred links tie to it. */
  private readonly barred = new Map<number, Census[]>();
  private readonly screen = new Screen();

  constructor(
    private readonly state: RegistryState,
    private readonly region: Region,
  ) {
    this.careful = state.policy.config.merging === 'careful';
    this.roots = region.sets.roots();
    this.cycles = new Uint8Array(this.roots.length);
    for (const slot of region.cycles.values())
      if (this.cycles[this.roots[slot]!]! < 2) this.cycles[this.roots[slot]!]!++;
  }

  async find(redescribed: Int32Array): Promise<Int32Array[]> {
    const { state, region } = this;
    if (region.wholes.length > 0) this.findStirred(redescribed);
    const disputed: Int32Array[] = [];
    /** Sets whose whole clusters must be read to tell. */
    const unsure: Int32Array[] = [];
    const { members: slots, ends } = region.sets.grouped(this.candidates());
    for (let set = 0, from = 0; set < ends.length; from = ends[set++]!) {
      const to = ends[set]!;
      // The slots of whole clusters come last.
      if (slots[to - 1]! < region.openSlots) {
        if (this.breaksGuard(slots, from, to) || this.mayHold(slots, from, to)) disputed.push(slots.subarray(from, to));
        continue;
      }
      const own = slots.subarray(from, to);
      if (this.onlyGainsBranches(own)) continue;
      const isContested = own.some((slot) => slot >= region.openSlots && isContestedCluster(region.wholeAt(slot)!));
      if (this.breaksGuard(slots, from, to) || (isContested && !(await this.keepsBars(own)))) disputed.push(own);
      else if (this.careful) unsure.push(own);
    }

    const nodesOf = new Map<Cluster, number[] | Census>();
    const wanted = new IntList();
    for (const slot of unsure.flatMap((own) => Array.from(own).filter((slot) => slot >= region.openSlots))) {
      const whole = region.wholeAt(slot)!;
      if (whole.extras.pages) {
        nodesOf.set(whole, await censusAfter(state, whole, { retaken: region.refreshed.get(slot) }));
        continue;
      }
      const nodes = whole.extras.blanks ? whole.nodes.concat(whole.extras.blanks) : whole.nodes;
      nodesOf.set(whole, [...new Set(nodes)]);
      for (const node of nodes) wanted.push(node);
    }
    await state.nodes.load(wanted.values());
    for (const own of unsure) if (this.mayHold(own, 0, own.length, nodesOf)) disputed.push(own);
    return disputed;
  }

  private findStirred(redescribed: Int32Array): void {
    const { nodes } = this.state;
    const { region, stirred } = this;
    const stir = (term: number): unknown => !region.isOpen(nodes.nodeOf(term)) && stirred.add(region.findSlot(term));
    redescribed.forEach(stir);
    for (const links of region.links)
      links.forEach((subject) => nodes.nodeTraitsOf(subject) & LABELLED && stir(subject));
  }

  /** The roots of the sets that are worth a look. Only their types can part two members that are alone with their link. */
  private candidates(): Int32Array {
    const { roots, region } = this;
    const enough = 2;
    const marks = new Uint8Array(roots.length);
    if (this.careful) {
      for (let slot = 0; slot < roots.length; slot++)
        if (roots[slot] !== slot && marks[roots[slot]!]! < enough) marks[roots[slot]!]!++;
      const personhoodAt = (slot: number): number => personhoodOf(this.state.nodes.traitsOf(region.termAt(slot)));
      for (let slot = 0; slot < region.openSlots; slot++) {
        const root = roots[slot]!;
        const isOfPair = root !== slot && marks[root] === 1;
        if (isOfPair && (personhoodAt(slot) | personhoodAt(root)) === BOTH) marks[root] = enough;
      }
    }
    for (const slot of region.notes.keys()) marks[roots[slot]!] = enough;
    for (let slot = region.openSlots; slot < roots.length; slot++) marks[roots[slot]!] = enough;
    const candidates = new IntList();
    for (let root = 0; root < marks.length; root++) if (marks[root] === enough) candidates.push(root);
    return candidates.values();
  }

  /** One whole cluster, with new branches that close no cycle and bring no rival, leaves every decision as it was. */
  private onlyGainsBranches(slots: Int32Array): boolean {
    const { state, region } = this;
    if (this.cycles[slots[0]!]! > 0) return false;
    return slots.every((slot, at) => {
      if (region.notes.get(slot)?.some(isGuard)) return false;
      if (slot >= region.openSlots) return at === slots.length - 1 && !this.stirred.has(slot);
      const node = region.termAt(slot);
      return !mayBeRival(liveSpaceOf(state, node), state.nodes.traitsOf(node));
    });
  }

  /** Whether a set's contested links are all barred, and the write touches neither its guards nor their far ends. */
  private async keepsBars(slots: Int32Array): Promise<boolean> {
    const { state, region } = this;
    if (region.wholes.length > FEW_CLUSTERS || slots.some((slot) => region.notes.get(slot)?.some(isGuard)))
      return false;
    const wholes = Array.from(slots).flatMap((slot) => region.wholeAt(slot) ?? []);
    const noted = wholes.filter((whole) => isContestedCluster(whole) || whole.notes.some(isGuard));
    const others = noted.length === 1 && (await barredTangleOf(state, noted[0]!));
    if (!others || region.wholes.some(({ key }) => others.has(key))) return false;
    this.barred.set(slots[0]!, [...others.values()]);
    return true;
  }

  private breaksGuard(slots: Int32Array, from: number, to: number): boolean {
    const { region } = this;
    if (region.notes.size === 0 && slots[to - 1]! < region.openSlots) return false;
    let holders: Map<string, number> | undefined;
    const clashes = (note: Note): boolean => {
      if (note.type !== 'guard') return false;
      const holder = (holders ??= new Map<string, number>()).get(note.guard) ?? note.node;
      holders.set(note.guard, note.node);
      return holder !== note.node;
    };
    for (let at = from; at < to; at++) {
      const slot = slots[at]!;
      if ((region.notes.get(slot) ?? NO_NOTES).some(clashes) || region.wholeAt(slot)?.notes.some(clashes)) return true;
    }
    return false;
  }

  private mayHold(slots: Int32Array, from: number, to: number, nodesOf?: Map<Cluster, number[] | Census>): boolean {
    if (!this.careful) return false;
    const { region, screen } = this;
    let wholes = 0;
    screen.begin();
    for (let at = from; at < to; at++) {
      const whole = region.wholeAt(slots[at]!);
      if (!whole) this.show(region.termAt(slots[at]!));
      else {
        wholes++;
        const members = nodesOf!.get(whole)!;
        if (members instanceof Census) members.showTo(screen);
        else for (const node of members) this.show(node);
      }
    }
    const barred = wholes > 0 ? this.barred.get(slots[from]!) : undefined;
    for (const census of barred ?? []) census.showTo(screen);
    // A whole cluster may have any number of cycles. If none is added and no other joins it, its groups are as they were.
    const cycles = this.cycles[slots[from]!]!;
    return screen.mayHold(barred || wholes > 1 || (wholes === 1 && cycles > 0) ? Infinity : cycles);
  }

  private show(node: number): void {
    const traits = this.state.nodes.traitsOf(node);
    this.screen.add(liveSpaceOf(this.state, node), 1, traits & LABELLED ? 1 : 0);
    this.screen.addPersonhood(personhoodOf(traits));
  }
}
