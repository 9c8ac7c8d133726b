import { sortedDistinct } from '../../collections/int-list.js';
import { groupBy } from '../../collections/maps.js';
import { Screen } from '../../identity/merging/screen.js';
import { RETIRED } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { Loss } from '../../store/layout/members.js';
import type { RegistryState } from '../state/registry-state.js';
import { barredTangleOf } from './barred-tangle.js';
import { censusAfter } from './censuses.js';
import { findCutOff } from './cut-off.js';
import { CutPart } from './cut-part.js';
import { pinnedIn } from './pins.js';

/** A write that touches more clusters or cuts more links than this is a large one anyway. */
const MOST_ENDS = 256;

/**
 * Spares a cluster of several pages from being taken apart, when it is plain what a loss does to it. Wherever that is
 * in doubt the cluster is not spared, so this changes how long a write takes and never what it gives.
 */
export class Sparing {
  /** By key: what each cluster loses that stays whole but for a small part. */
  readonly losses = new Map<number, Loss>();
  /** The keys of whole clusters whose stored preferred URI no longer counts, since one of `refreshed` beats the rest. */
  readonly deposed = new Set<number>();
  /** Nodes that their whole clusters must take in again. */
  readonly refreshed: number[] = [];

  constructor(
    private readonly state: RegistryState,
    private readonly dissolved: ReadonlyMap<number, Cluster>,
  ) {}

  /** Takes the keys of clusters whose preferred URI may rank lower now, and gives those that cannot be spared. */
  async afterDemotions(keys: number[]): Promise<number[]> {
    if (keys.length > MOST_ENDS) return keys;
    const { nodes } = this.state;
    for (const cluster of await this.largeAmong(keys)) {
      const pinned = Array.from(await pinnedIn(this.state, cluster), (term) => nodes.nodeOf(term));
      // A live URI with a pin comes before any without.
      if (pinned.every((node) => nodes.traitsOf(node) & RETIRED)) continue;
      this.deposed.add(cluster.key);
      for (const node of pinned) this.refreshed.push(node);
    }
    return keys.filter((key) => !this.deposed.has(key));
  }

  /**
   * Takes the ends of lost links that merged, and gives the keys of the clusters that cannot be spared. Unless `mayCut`,
   * only those that lose no member are.
   */
  async afterCuts(ends: Int32Array, mayCut: boolean): Promise<number[]> {
    const { nodes } = this.state;
    if (ends.length > MOST_ENDS) return Array.from(sortedDistinct(ends.map((node) => nodes.clusterOf(node))));
    const byCluster = groupBy(ends, (node) => nodes.clusterOf(node));
    for (const cluster of await this.largeAmong([...byCluster.keys()])) {
      if (await this.spare(cluster, byCluster.get(cluster.key)!, mayCut)) byCluster.delete(cluster.key);
    }
    return [...byCluster.keys()];
  }

  isCutOff(node: number): boolean {
    return this.losses.get(this.state.nodes.clusterOf(node))?.nodes.has(node) === true;
  }

  /** For when the clusters are final: it drops those that had to be taken apart after all. */
  close(): this {
    for (const key of this.losses.keys()) if (this.dissolved.has(key)) this.losses.delete(key);
    return this;
  }

  private async largeAmong(keys: number[]): Promise<Cluster[]> {
    const { clusters } = this.state;
    const whole = await clusters.load(Array.from(sortedDistinct(keys)).filter((key) => !this.dissolved.has(key)));
    return clusters.addNotes(whole.filter(({ extras }) => extras.pages));
  }

  private async spare(cluster: Cluster, ends: number[], mayCut: boolean): Promise<boolean> {
    const { state } = this;
    const found = await findCutOff(state, cluster.key, ends);
    if (!found) return false;
    const { cutOff, kept } = found;
    if (cutOff.size === 0) return !(await mayBeDisputed(state, cluster, cutOff));
    if (!mayCut || this.deposed.has(cluster.key)) return false;
    const part = await CutPart.of(state, cluster, cutOff);
    if (!part.leavesNoTrace(kept)) return false;
    if (!part.wasPlainBranch(ends) && (await mayBeDisputed(state, cluster, cutOff))) return false;
    const loss = await part.loss();
    if (loss.uris * 2 > cluster.size) return false;
    this.losses.set(cluster.key, loss);
    this.refreshed.push(kept);
    return true;
  }
}

/** Whether a link may be held, or released, among the members that stay. It reads no statement. */
async function mayBeDisputed(state: RegistryState, cluster: Cluster, cutOff: Set<number>): Promise<boolean> {
  const others = await barredTangleOf(state, cluster);
  if (!others) return true;
  if (state.policy.config.merging !== 'careful') return false;
  const screen = new Screen();
  screen.begin();
  for (const census of [await censusAfter(state, cluster, { lost: cutOff }), ...others.values()]) census.showTo(screen);
  return screen.mayHold(Infinity);
}
