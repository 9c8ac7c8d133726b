import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { RegistryState } from '../state/registry-state.js';
import { partsSaidOf } from './rows-of.js';

const MEMBERS_READ = 100;

/** What is said of the first members of each cluster, and of its preferred one, in parts. The subjects are loaded. */
export function partsOfMembers(state: RegistryState, clusters: Cluster[]): AsyncGenerator<ReadonlyTuples> {
  const members = clusters.flatMap(({ nodes, uris, preferred, anchor }) => [
    ...nodes.slice(0, MEMBERS_READ),
    nodes[uris.indexOf(preferred)] ?? anchor,
  ]);
  return partsSaidOf(state, members);
}

export async function statementsOfMembers(state: RegistryState, clusters: Cluster[]): Promise<ReadonlyTuples> {
  const statements = new Tuples();
  for await (const part of partsOfMembers(state, clusters)) statements.append(part);
  return statements;
}
