import { ReferentError } from '../../common/errors.js';
import { termOfId } from '../../identity/ids.js';
import { IS_URI } from '../../identity/traits.js';
import { ERASED, FIRST_TERM } from '../../store/layout/term-pages.js';
import { type Identity, maskPassword } from '../../uri/index.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import { findNodes } from '../terms/index.js';
import type { Policy } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';

/** A URI or CURIE that a user asked about. */
export interface Query {
  asked: string;
  uri: string;
  identity: Identity;
  /** Set for `{base}/id/{id}` and `{base}/doc/{id}`. */
  address: { id: string; isDocument: boolean } | undefined;
  unknownPrefix?: string;
}

export interface Place {
  node: number;
  cluster: Cluster;
}

function addressUnder(base: string | null | undefined, canonical: string): Query['address'] {
  if (!base || !canonical.startsWith(base)) return undefined;
  const [, type, id] = /^\/(id|doc)\/(\w+)$/.exec(canonical.slice(base.length)) ?? [];
  return id === undefined ? undefined : { id, isDocument: type === 'doc' };
}

export function parseQuery(policy: Policy, asked: string, baseUrl?: string): Query {
  if (typeof asked !== 'string') throw new ReferentError('invalid-uri', `A URI is a string, not ${typeof asked}.`);
  const uri = policy.expand(asked);
  const identity = policy.rules.identify(uri);
  const address = addressUnder(policy.config.baseUrl, identity.canonical) ?? addressUnder(baseUrl, identity.canonical);
  return {
    asked,
    uri,
    identity,
    address,
    unknownPrefix: uri.startsWith('http') ? undefined : policy.unknownPrefix(asked),
  };
}

export const storedQuery = (policy: Policy, uri: string): Query => parseQuery(policy, policy.asArgument(uri));

/** The node that an id was issued for, in use or not, or 0. */
export async function nodeOfId(state: RegistryState, id: string): Promise<number> {
  const term = termOfId(id) ?? 0;
  if (term < FIRST_TERM || term >= state.terms.nextId) return 0;
  await state.nodes.loadNodes([term]);
  if (state.nodes.traitsOf(term) & IS_URI) return state.nodes.nodeOf(term);
  await state.terms.load([term]);
  return state.terms.text(term) === ERASED ? term : 0;
}

/** The clusters of loaded terms, each read once. There is none for 0, or for a term out of use. */
export async function clustersOf(state: RegistryState, terms: number[]): Promise<(Cluster | undefined)[]> {
  const keys = terms.map((term) => term && state.nodes.clusterOf(term));
  const clusters = await state.clusters.load([...new Set(keys)].filter((key) => key !== 0));
  const byKey = new Map(clusters.map((cluster) => [cluster.key, cluster]));
  return keys.map((key) => byKey.get(key));
}

export async function locateAll(state: RegistryState, queries: Query[]): Promise<(Place | undefined)[]> {
  const nodes = await findNodes(
    state,
    queries.map(({ uri }) => uri),
  );
  for (const [i, { address }] of queries.entries()) {
    if (address && !address.isDocument) nodes[i] = (await nodeOfId(state, address.id)) || nodes[i]!;
  }
  return (await clustersOf(state, nodes)).map((cluster, i) => cluster && { node: nodes[i]!, cluster });
}

export function unmentioned(uri: string, unknownPrefix?: string): string {
  const hint = unknownPrefix ? ` The prefix "${unknownPrefix}" is not known.` : '';
  return `No statement mentions ${maskPassword(uri)}.${hint}`;
}

export function notFound(
  uri: string,
  details: Record<string, unknown> & { unknownPrefix?: string } = {},
): ReferentError {
  return new ReferentError('not-found', unmentioned(uri, details.unknownPrefix), details);
}
