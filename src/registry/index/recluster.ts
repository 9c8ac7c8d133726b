import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { Triples } from '../../collections/triples.js';
import type { Cluster } from './cluster-record.js';
import { findDisputes, settleDisputes } from './disputes.js';
import type { Repercussions } from './evidence.js';
import { Region } from './region.js';
import type { View } from './view.js';

/** Takes stored clusters apart, with the clusters that they share a held link with, and opens their nodes. */
async function dissolve(view: View, keys: number[], dissolved: Map<number, Cluster>, open: IntList): Promise<void> {
  let pending = keys;
  while (pending.length > 0) {
    const rivals: number[] = [];
    const fresh = Array.from(sortedDistinct(pending)).filter((key) => key !== 0 && !dissolved.has(key));
    for (const cluster of await view.clusters.loadNoted(fresh)) {
      dissolved.set(cluster.key, cluster);
      for (const node of await view.clusters.allNodes(cluster)) open.push(node);
      for (const note of cluster.notes) if (note.type === 'rival') rivals.push(note.other);
    }
    await view.nodes.load(rivals);
    pending = rivals.map((node) => view.nodes.clusterOf(node));
  }
}

/**
 * Works out the clusters that a change leads to. `added` holds its significant statements, and `newcomers` the stored
 * nodes that had no cluster. The same steps serve one link and a whole registry: the region is only as large as it must be.
 */
export async function recluster(
  view: View,
  added: Triples,
  newcomers: IntList,
  { unsettled, refreshed }: Repercussions,
): Promise<{ region: Region; dissolved: Map<number, Cluster> }> {
  const { nodes } = view;
  const dissolved = new Map<number, Cluster>();
  const opened = newcomers;
  const toRefresh = sortedDistinct(refreshed.values());
  await view.loadNames(toRefresh);
  let weakened = Array.from(unsettled.values(), (node) => nodes.clusterOf(node));
  for (;;) {
    await dissolve(view, weakened, dissolved, opened);
    const stored = sortedDistinct(opened.values());
    await view.loadNames(stored);
    const region = await Region.connect(view, stored, toRefresh, added, await view.around(stored));
    const disputed = findDisputes(region);
    weakened = region.wholes
      .filter((_, i) => disputed.has(region.sets.rootOf(region.openSlots + i)))
      .map(({ key }) => key);
    if (weakened.length > 0) continue;
    if (disputed.size > 0) settleDisputes(view, region, disputed);
    return { region, dissolved };
  }
}
