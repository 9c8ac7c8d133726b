import * as z from 'zod';
import { thresholds } from '../../common/thresholds.js';
import { SparseInts } from '../../collections/sparse-ints.js';
import { IS_URI } from '../../identity/traits.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { decodeCursor, encodeCursor, pageSize } from '../cursors.js';
import { readOperation } from '../operations/define.js';
import { PageOptions } from '../schemas/options.js';
import { ClusterRef, Kind } from '../schemas/resolution.js';
import type { RegistryState } from '../state/registry-state.js';
import { Remembered } from '../state/remembered.js';
import { refOf } from '../lookup/resolution.js';

/** A page ends after this many clusters, terms or listed URIs, so it may be short and still have a `next`. */
const MAX_EXAMINED = 50_000;
const MAX_EXAMINED_TERMS = 1_000_000;
const MAX_LISTED = 100_000;
const TERMS_PER_READ = 1024;

const ClusterPage = z.object({
  /** `equivalents` is cut as in a resolution. */
  clusters: z.array(ClusterRef.extend({ kind: Kind, equivalents: z.array(z.string()) })),
  next: z.string().optional(),
});
export type ClusterPage = z.infer<typeof ClusterPage>;

/** By key: the anchors of the clusters that have been read. Without them, a cluster is read again for each of its URIs. */
const knownAnchors = new Remembered<SparseInts>();

/** Clusters come in the order of their ids. Their keys would be quicker to walk, but a write or a rebuild changes those. */
async function listClusters(state: RegistryState, { cursor, limit }: PageOptions = {}): Promise<ClusterPage> {
  const { nodes, terms } = state;
  const size = pageSize(limit, 100);
  const clusters: ClusterPage['clusters'] = [];
  const anchors = knownAnchors.get(state) ?? knownAnchors.set(state, new SparseInts());
  const first = Math.max(decodeCursor<[number]>(cursor, [0])[0], FIRST_TERM);
  let [listed, examined] = [0, 0];
  // The first step is no longer than the page, which it fills if each of its terms starts a cluster.
  let step = Math.min(size + 1, TERMS_PER_READ);
  for (let from = first; from < terms.nextId; from += step, step = Math.min(2 * step, TERMS_PER_READ)) {
    if (examined >= MAX_EXAMINED || from - first >= MAX_EXAMINED_TERMS) return { clusters, next: encodeCursor(from) };
    const some = new Int32Array(Math.min(step, terms.nextId - from)).map((_, i) => from + i);
    await nodes.load(some);
    const keys = new Set<number>();
    for (const term of some) {
      const key = nodes.traitsOf(term) & IS_URI && nodes.nodeOf(term) === term ? nodes.clusterOf(term) : 0;
      if (key !== 0 && (anchors.get(key) || term) === term) keys.add(key);
    }
    const loaded = await state.clusters.load([...keys]);
    examined += loaded.length;
    for (const { key, anchor } of loaded) anchors.set(key, anchor);
    const starting = loaded.filter(({ anchor, size }) => size > 1 && anchor >= from && anchor < from + step);
    for (const cluster of starting.sort((a, b) => a.anchor - b.anchor)) {
      if (clusters.length === size || listed >= MAX_LISTED) return { clusters, next: encodeCursor(cluster.anchor) };
      const equivalents = cluster.uris.slice(0, thresholds.membersPerPage);
      clusters.push(Object.assign(refOf(cluster), { kind: cluster.kind, equivalents }));
      listed += equivalents.length;
    }
  }
  return { clusters };
}

export const clusters = readOperation({
  tag: 'Equivalences',
  summary: 'The clusters of two or more URIs',
  input: PageOptions.shape,
  result: ClusterPage,
  run: listClusters,
});
