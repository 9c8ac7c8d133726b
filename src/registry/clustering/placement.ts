import { IntList } from '../../collections/int-list.js';
import { IntMap } from '../../collections/int-map.js';
import { SparseInts } from '../../collections/sparse-ints.js';
import { Tuples } from '../../collections/tuples.js';
import { IS_URI } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { MemberPage } from '../../store/layout/member-page.js';
import type { Loss } from '../../store/layout/members.js';
import type { NodeTable } from '../../store/layout/node-table.js';
import type { Sparing } from './sparing.js';
import type { Region } from './region.js';
import type { RegistryState } from '../state/registry-state.js';

/** The clusters as they were before a write, for the feed to compare with. */
export interface EarlierClusters {
  /** The clusters that were taken apart. */
  dissolved: Map<number, Cluster>;
  /** The key of the cluster that a term was in before this write, or 0. */
  clusterBefore(term: number): number;
  /** The clusters that lost something and stay whole. */
  spared: Pick<Sparing, 'losses' | 'deposed'>;
}

/** An earlier cluster, and how many of its URIs a new one has. */
interface Share {
  cluster: Cluster;
  uris: number;
}

/** An earlier cluster that a write makes anew. */
interface Replaced {
  cluster: Cluster;
  /** If not, all of it goes into one new cluster. */
  mayBeSplit: boolean;
  keepsKey: boolean;
  keepsPages: boolean;
}

/** How many of a cluster's new URIs, or of those that it lost, a report names. */
export const URIS_NAMED = 10;

type ClusterPointers = Pick<NodeTable, 'setCluster'>;

/** The nodes that these clusters' notes point at. A note is dropped if its far end joins the cluster. */
function farEndsOf(clusters: Cluster[]): Int32Array {
  const ends = new IntList();
  for (const { notes } of clusters)
    for (const note of notes) {
      const end = 'other' in note ? note.other : note.type === 'guard' && note.against;
      if (end) ends.push(end);
    }
  return ends.values();
}

/** Gives each set of a region its cluster key, and points its nodes there. Sets are known by their roots. */
export class Placement {
  /** By root: the base of its set, which is its largest whole cluster. The base keeps its key and gains the other members. */
  readonly bases = new IntMap<Cluster>();
  /** The keys of dissolved clusters that live on. */
  private readonly inherited = new Set<number>();
  /** (root, key, term) for each URI that comes from a dissolved cluster, sorted. */
  private readonly carried = new Tuples();
  /** By root: 1 more than its first row in `carried`. */
  private readonly firstCarried = new SparseInts();
  /** (key, term, 0) for each spelling that was in a dissolved cluster. */
  private readonly earlierTerms = new Tuples();
  /** (key, root, 0) for each set that keeps an earlier cluster's key. The other sets get new keys. */
  private readonly keptKeys = new Tuples();
  private readonly newRoots = new IntList();
  /** The first key that it has not given out. */
  nextKey: number;
  private readonly keptPages = new Map<number, MemberPage[]>();
  /** By key: the whole clusters that a part was cut from. That part is traced as if it came from a dissolved one. */
  private readonly pared = new Map<number, Cluster>();

  private constructor(
    private readonly state: RegistryState,
    private readonly region: Region,
    private readonly earlier: EarlierClusters,
    private readonly pointers: ClusterPointers,
  ) {
    this.nextKey = state.counters.nextKey;
    for (const whole of region.wholes) if (this.lossOf(whole)) this.pared.set(whole.key, whole);
  }

  static async of(
    state: RegistryState,
    region: Region,
    earlier: EarlierClusters,
    pointers: ClusterPointers,
  ): Promise<Placement> {
    const placement = new Placement(state, region, earlier, pointers);
    const roots = region.sets.roots();
    await state.nodes.load(farEndsOf(region.wholes));
    placement.chooseBases(roots);
    if (earlier.dissolved.size + placement.pared.size > 0) placement.traceCarried(roots);
    placement.chooseKeys(roots);
    await placement.moveAbsorbed(roots);
    return placement;
  }

  /** The roots of the sets that have a cluster, in the order of their keys, in which rows are cheapest to write. */
  inKeyOrder(): Int32Array {
    const roots = new IntList();
    this.keptKeys.sort().forEach((_key, root) => roots.push(root));
    for (const root of this.newRoots.values()) roots.push(root);
    return roots.values();
  }

  *replaced(): Generator<Replaced> {
    for (const cluster of this.earlier.dissolved.values())
      yield {
        cluster,
        mayBeSplit: true,
        keepsKey: this.inherited.has(cluster.key),
        keepsPages: false,
      };
    for (const [place, cluster] of this.region.wholes.entries()) {
      const isBase = this.isBase(place);
      yield { cluster, mayBeSplit: this.pared.has(cluster.key), keepsKey: isBase, keepsPages: isBase };
    }
  }

  /** Whether the cluster at this place in `region.wholes` is the base of its set. */
  private isBase(place: number): boolean {
    const { sets, openSlots, wholes } = this.region;
    return this.bases.get(sets.rootOf(openSlots + place)) === wholes[place];
  }

  keyOf(root: number): number {
    const { region } = this;
    return root < region.openSlots ? this.state.nodes.clusterOf(region.termAt(root)) : this.bases.get(root)!.key;
  }

  isDissolved(cluster: Cluster): boolean {
    return this.earlier.dissolved.has(cluster.key);
  }

  /** What was cut from a whole cluster. */
  lossOf(whole: Cluster): Loss | undefined {
    return this.earlier.spared.losses.get(whole.key);
  }

  /** Whether a whole cluster's preferred URI must be chosen among its refreshed nodes. */
  isDeposed(whole: Cluster): boolean {
    return this.earlier.spared.deposed.has(whole.key);
  }

  private sourceAt(key: number): Cluster | undefined {
    return this.earlier.dissolved.get(key) ?? this.pared.get(key);
  }

  forEachEarlierTerm(visit: (term: number, dissolved: Cluster) => void): void {
    this.earlierTerms.forEach((key, term) => visit(term, this.sourceAt(key)!));
  }

  /** Whether a spelling was out of use before the write. */
  isNew(term: number): boolean {
    return this.earlier.clusterBefore(term) === 0;
  }

  /** Some URIs of a dissolved cluster that no statement mentions any more. */
  leaversOf({ key }: Cluster): string[] {
    const { state } = this;
    const leavers = new Set<string>();
    for (const term of this.earlierTerms.startingWith(key).column(1)) {
      if (state.nodes.usesOf(term) > 0) continue;
      const uri = state.canonicalOf(term);
      if (!state.urisOf(state.nodes.nodeOf(term)).includes(uri) && leavers.add(uri).size === URIS_NAMED) break;
    }
    return [...leavers];
  }

  /** Reads the further pages of a whole cluster for `pagesOf`, before the write changes them. */
  async keepPages(whole: Cluster): Promise<void> {
    if (whole.extras.pages) this.keptPages.set(whole.key, await this.state.clusters.allPages(whole));
  }

  /** The pages of members of a whole cluster. For a base, call `keepPages` first. */
  pagesOf(whole: Cluster): MemberPage[] {
    return this.keptPages.get(whole.key) ?? [whole];
  }

  /** The dissolved clusters that a set has URIs of. */
  sharesOf(root: number): Share[] {
    const { carried } = this;
    const shares: Share[] = [];
    for (
      let row = this.firstCarried.get(root) - 1;
      row >= 0 && row < carried.length && carried.at(row, 0) === root;
      row++
    ) {
      const last = shares.at(-1);
      if (last?.cluster.key === carried.at(row, 1)) last.uris++;
      else shares.push({ cluster: this.sourceAt(carried.at(row, 1))!, uris: 1 });
    }
    return shares;
  }

  private chooseBases(roots: Int32Array): void {
    const { wholes, openSlots } = this.region;
    wholes.forEach((whole, i) => {
      const root = roots[openSlots + i]!;
      if (whole.size > (this.bases.get(root)?.size ?? -1)) this.bases.set(root, whole);
    });
  }

  private traceCarried(roots: Int32Array): void {
    const { state, region, earlier } = this;
    const { nodes } = state;
    region.forEachOpen((node, slot) => {
      if (!(nodes.traitsOf(node) & IS_URI)) return;
      // Spellings with one canonical form are one URI.
      const seen = nodes.nextSpelling(node) === 0 ? undefined : new Set<string>();
      for (let term = node; term !== 0; term = nodes.nextSpelling(term)) {
        const key = earlier.clusterBefore(term);
        if (key === 0) continue;
        this.earlierTerms.push(key, term, 0);
        if (nodes.usesOf(term) > 0 && (!seen || seen.size < seen.add(state.canonicalOf(term)).size))
          this.carried.push(roots[slot]!, key, term);
      }
    });
    this.carried.sort();
    for (let row = this.carried.length; row > 0; row--) this.firstCarried.set(this.carried.at(row - 1, 0), row);
    this.earlierTerms.sort();
  }

  /** Each set's root is visited first, and chooses the key. A node that no statement mentions any more gets none. */
  private chooseKeys(roots: Int32Array): void {
    const { region } = this;
    const { nodes } = this.state;
    const isInUse = (node: number): boolean =>
      nodes.usesOf(node) > 0 || nodes.spellingsOf(node).some((term) => nodes.usesOf(term) > 0);
    const chooseKey = (root: number): number => {
      const kept = this.bases.get(root)?.key ?? this.inheritKey(root);
      if (kept === undefined) this.newRoots.push(root);
      else this.keptKeys.push(kept, root, 0);
      return kept ?? this.nextKey++;
    };
    region.forEachOpen((node, slot) => {
      const root = roots[slot]!;
      this.pointers.setCluster(node, root !== slot ? this.keyOf(root) : isInUse(node) ? chooseKey(root) : 0);
    });
    for (let slot = region.openSlots; slot < roots.length; slot++) if (roots[slot] === slot) chooseKey(slot);
  }

  /** The part that holds most of a dissolved cluster keeps its key, so that most nodes point where they did. */
  private inheritKey(root: number): number | undefined {
    if (this.carried.length === 0) return undefined;
    const key = this.sharesOf(root).find(({ cluster, uris }) => uris * 2 > cluster.size)?.cluster.key;
    if (key !== undefined) this.inherited.add(key);
    return key;
  }

  private async moveAbsorbed(roots: Int32Array): Promise<void> {
    const { state, region } = this;
    const [moving, destinations] = [new IntList(), new IntList()];
    for (let i = 0; i < region.wholes.length; i++) {
      const whole = region.wholes[i]!;
      const key = this.keyOf(roots[region.openSlots + i]!);
      if (this.isBase(i)) continue;
      if (whole.extras.pages) await this.keepPages(whole);
      for (const page of this.pagesOf(whole)) for (const node of page.nodes) moving.push(node);
      for (const node of whole.extras.blanks ?? []) moving.push(node);
      while (destinations.length < moving.length) destinations.push(key);
    }
    await state.nodes.load(moving.values());
    moving.values().forEach((node, i) => this.pointers.setCluster(node, destinations.data[i]!));
  }
}
