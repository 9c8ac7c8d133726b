import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { IntMap } from '../../collections/int-map.js';
import { SparseInts } from '../../collections/sparse-ints.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { ledByAny } from './demotions.js';
import { findDisputes } from './disputes.js';
import type { Repercussions } from './evidence.js';
import type { EarlierClusters } from './placement.js';
import type { Usage } from './uses.js';
import { Region } from './region.js';
import { settleDisputes } from './settle-disputes.js';
import { Sparing } from './sparing.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';

/** A stored cluster of a few members, with its nodes decoded and its entries in the maps of a write. */
const HEAP_FOR_A_CLUSTER = 600;

type Loader = (keys: number[]) => Promise<Cluster[]>;

/** Loads each cluster with its notes once, however often the region has to be made anew. */
function loaderFor({ clusters }: RegistryState): Loader {
  const loaded = new IntMap<Cluster>();
  return async (keys) => {
    const missing = Array.from(sortedDistinct(keys.filter((key) => !loaded.get(key))));
    expectHeap(missing.length * HEAP_FOR_A_CLUSTER);
    for (const cluster of await clusters.loadNoted(missing)) loaded.set(cluster.key, cluster);
    return keys.map((key) => loaded.get(key)!);
  };
}

/** Takes stored clusters apart, with the clusters that they share a held link with, and opens their nodes. */
async function dissolve(
  state: RegistryState,
  load: Loader,
  keys: number[],
  dissolved: Map<number, Cluster>,
  open: IntList,
): Promise<void> {
  let pending = keys;
  while (pending.length > 0) {
    const rivals: number[] = [];
    const fresh = Array.from(sortedDistinct(pending)).filter((key) => key !== 0 && !dissolved.has(key));
    for (const cluster of await load(fresh)) {
      dissolved.set(cluster.key, cluster);
      for (const node of await state.clusters.allNodes(cluster)) open.push(node);
      for (const note of cluster.notes) if (note.type === 'rival') rivals.push(note.other);
    }
    await state.nodes.load(rivals);
    pending = rivals.map((node) => state.nodes.clusterOf(node));
  }
}

/**
 * Works out the clusters that a change leads to, and gives them with those that were taken apart. `added` holds the
 * change's significant statements, and `redescribed` the stored nodes whose labels, types or registration it touches.
 * One link and a whole registry take the same steps, on as little as must be read.
 */
export async function recluster(
  state: RegistryState,
  added: ReadonlyTuples,
  { born, died }: Usage,
  { unsettled, severed, refreshed, demoted }: Repercussions,
  redescribed: Int32Array,
): Promise<{ region: Region; replaced: EarlierClusters }> {
  const { nodes } = state;
  const dissolved = new Map<number, Cluster>();
  const load = loaderFor(state);
  const opened = new IntList();
  const hasTurned = new SparseInts();
  for (const term of died) hasTurned.set(term, 1);
  for (const term of born) {
    (nodes.clusterOf(term) === 0 ? opened : refreshed).push(nodes.nodeOf(term));
    // Its node may now offer this spelling in place of the one that was preferred.
    demoted.push(nodes.nodeOf(term));
    hasTurned.set(term, 1);
  }
  const wasInUse = (term: number): boolean =>
    term < nodes.firstFresh && nodes.usesOf(term) > 0 !== (hasTurned.get(term) === 1);
  const clusterBefore = (term: number): number => (wasInUse(term) ? nodes.clusterOf(term) : 0);
  const keysOf = (terms: Int32Array): number[] =>
    Array.from(sortedDistinct(terms.map((term) => nodes.clusterOf(term))));

  await dissolve(state, load, keysOf(unsettled.values()), dissolved, opened);
  const sparing = new Sparing(state, dissolved);
  let weakened = (await sparing.afterDemotions(await ledByAny(state, demoted.values()))).concat(
    await sparing.afterCuts(severed.values(), added.length + redescribed.length === 0),
    keysOf(died.filter((term) => !sparing.isCutOff(nodes.nodeOf(term)))),
  );
  for (const loss of sparing.losses.values()) for (const node of loss.nodes) opened.push(node);
  for (const list of [redescribed, sparing.refreshed]) for (const node of list) refreshed.push(node);
  const toRefresh = sortedDistinct(refreshed.values());
  await state.loadNames(toRefresh);
  for (;;) {
    await dissolve(state, load, weakened, dissolved, opened);
    const stored = sortedDistinct(opened.values());
    await state.loadNames(stored);
    // A node that had no cluster had no statement either.
    const placed = stored.filter((node) => nodes.clusterOf(node) !== 0);
    const region = await Region.connect(state, stored, toRefresh, added, await state.around(placed), load);
    const disputed = await findDisputes(state, region, redescribed);
    weakened = [];
    for (const slots of disputed)
      for (const slot of slots) if (slot >= region.openSlots) weakened.push(region.wholeAt(slot)!.key);
    if (weakened.length > 0) continue;
    if (disputed.length > 0) await settleDisputes(state, region, disputed);
    return { region, replaced: { dissolved, clusterBefore, spared: sparing.close() } };
  }
}
