import { replacementsOf } from '../../identity/notes.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import { locateAll, type Query, storedQuery } from './locate.js';

const MAX_REPLACEMENTS = 100;

/** Gives the cluster of each of these URIs, which are all in use. */
export type FindClusters = (queries: Query[]) => Promise<Cluster[]>;

/**
 * The cluster to use for a URI with this key: its own, or that of its replacement, through any chain of them. A URI
 * that was split into several things has no one successor, and neither has one in a loop. A document does not
 * take the place of a thing.
 */
export async function successorOf(
  state: RegistryState,
  key: string,
  own: Cluster,
  find: FindClusters = async (queries) => (await locateAll(state, queries)).map((place) => place!.cluster),
): Promise<Cluster> {
  let reached = [{ key, cluster: own }];
  for (let steps = 0; steps < MAX_REPLACEMENTS; steps++) {
    const replacements = reached.map(({ key, cluster }) => replacementsOf(cluster.notes, key) ?? []);
    const live = reached.filter((_, i) => replacements[i]!.length === 0);
    if (live.length === reached.length) {
      const last = live[0]!.cluster;
      if (own.kind === 'thing' && last.kind === 'document') return own;
      return live.every(({ cluster }) => cluster.anchor === last.anchor) ? last : own;
    }
    const queries = [...new Set(replacements.flat())].map((uri) => storedQuery(state.policy, uri));
    const clusters = await find(queries);
    reached = live.concat(queries.map(({ identity }, i) => ({ key: identity.key, cluster: clusters[i]! })));
  }
  return own;
}
