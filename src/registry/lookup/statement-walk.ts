import { sortedDistinct } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import type { ReadonlyTuples } from '../../collections/tuples.js';
import { isBlankNode } from '../../identity/traits.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { pageOf } from '../../store/layout/members.js';
import type { RegistryState } from '../state/registry-state.js';
import { rowsOf } from './rows-of.js';

/**
 * A part of the walk: whether the statements point at the cluster, and the members from one URI to before another, where
 * empty text is an open end. It is not the number of a page of members, since a write may divide pages.
 */
export type Stretch = [incoming: number, from: string, to: string];

const NODES_PER_READ = 1000;

/** A node's spellings can lie in several stretches. Blank nodes belong to the first. */
async function spellingsIn(state: RegistryState, cluster: Cluster, from: string, to: string): Promise<Int32Array> {
  const pages = cluster.extras.pages ?? [];
  const first = pageOf(pages, from);
  const spellings: number[] = [];
  const isWithin = (uri: string): boolean => uri >= from && (to === '' || uri < to);
  const add = async (nodes: number[]): Promise<void> => {
    for (const some of inSlices(nodes, NODES_PER_READ)) {
      await state.pace.run(() => state.loadNames(some));
      for (const term of await state.nodes.loadSpellings(some))
        if (isBlankNode(state.nodes.traitsOf(term)) || isWithin(state.canonicalOf(term))) spellings.push(term);
    }
  };
  if (from === '') await add(cluster.extras.blanks ?? []);
  if (first < 0) await add(cluster.nodes);
  for (const [start, key] of pages.slice(Math.max(first, 0))) {
    if (to !== '' && start >= to) break;
    await add((await state.clusters.loadPages([key]))[0]!.nodes);
  }
  return sortedDistinct(spellings);
}

/** The rows of what a cluster's members say, then of what points at them, from the row (`term`, `other`) of a stretch. */
export async function* walkStatements(
  state: RegistryState,
  cluster: Cluster,
  [incoming, from, to]: Stretch,
  term: number,
  other: number,
): AsyncGenerator<[Stretch, ReadonlyTuples]> {
  const pages = cluster.extras.pages ?? [];
  for (; incoming < 2; from = to, term = other = 0) {
    if (term === 0) to = pages[pageOf(pages, from) + 1]?.[0] ?? '';
    const set = incoming ? state.statements.byObject : state.statements.bySubject;
    for await (const rows of rowsOf(state, set, await spellingsIn(state, cluster, from, to), term, other))
      yield [[incoming, from, to], rows];
    if (to === '') incoming++;
  }
}
