import { isContested, type Note } from '../../identity/notes.js';
import type { Census } from '../../store/layout/census.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import { censusOf } from './censuses.js';

/** A tangle of more clusters than this is taken apart, rather than read twice. */
const MOST_CLUSTERS = 256;

/**
 * The other clusters that contested links tie to this one, if each of those links is barred (see `settleByBars`). Such
 * holds stand as long as the screen finds nothing in the tangle. It gives the clusters' censuses by key, and undefined
 * if anything else is held or in doubt.
 */
export async function barredTangleOf(state: RegistryState, start: Cluster): Promise<Map<number, Census> | undefined> {
  const { nodes, clusters } = state;
  const isBarred = (note: Note): boolean =>
    note.type !== 'held' ||
    !isContested(note) ||
    (note.reason === 'guard' && note.between.includes(note.other) && note.between.includes(nodes.nodeOf(note.subject)));
  const tangle = new Map([[start.key, start]]);
  for (const { notes } of tangle.values()) {
    if (notes.some(({ type }) => type === 'doubt')) return undefined;
    const rivals = notes.flatMap((note) => (note.type === 'rival' ? note.other : []));
    await nodes.load(rivals.concat(notes.flatMap((note) => (note.type === 'held' ? note.subject : []))));
    if (!notes.every(isBarred)) return undefined;
    const keys = [...new Set(rivals.map((node) => nodes.clusterOf(node)))].filter((key) => !tangle.has(key));
    if (tangle.size + keys.length > MOST_CLUSTERS) return undefined;
    for (const rival of await clusters.loadNoted(keys)) tangle.set(rival.key, rival);
  }
  const others = new Map<number, Census>();
  for (const [key, cluster] of tangle) if (cluster !== start) others.set(key, await censusOf(state, cluster));
  return others;
}
