import { ReferentError } from '../../errors.js';
import { termOfId } from '../../identity/ids.js';
import { IS_URI } from '../../identity/traits.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { type Identity, maskPassword } from '../../uri/index.js';
import type { Cluster } from '../index/cluster-record.js';
import { findNodes } from '../index/dictionary.js';
import type { Settings } from '../index/settings.js';
import type { View } from '../index/view.js';

/** A URI or CURIE that a user asked about. */
export interface Query {
  asked: string;
  uri: string;
  identity: Identity;
  /** Set for `{base}/id/{id}` and `{base}/doc/{id}`. */
  address: { id: string; isDocument: boolean } | undefined;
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

export function parseQuery(settings: Settings, asked: string, baseUrl?: string): Query {
  if (typeof asked !== 'string') throw new ReferentError('invalid-uri', `A URI is a string, not ${typeof asked}.`);
  const uri = settings.expand(asked);
  const identity = settings.rules.identify(uri);
  const address =
    addressUnder(settings.config.baseUrl, identity.canonical) ?? addressUnder(baseUrl, identity.canonical);
  return { asked, uri, identity, address };
}

/** The node that an id was issued for, in use or not, or 0. */
export async function nodeOfId(view: View, id: string): Promise<number> {
  const term = termOfId(id) ?? 0;
  if (term < FIRST_TERM || term >= view.terms.nextId) return 0;
  await view.nodes.loadNodes([term]);
  return view.nodes.traitsOf(term) & IS_URI ? view.nodes.nodeOf(term) : 0;
}

/** The clusters of loaded terms, each read once. There is none for 0, or for a term out of use. */
export async function clustersOf(view: View, terms: number[]): Promise<(Cluster | undefined)[]> {
  const keys = terms.map((term) => term && view.nodes.clusterOf(term));
  const clusters = await view.clusters.load([...new Set(keys)].filter((key) => key !== 0));
  const byKey = new Map(clusters.map((cluster) => [cluster.key, cluster]));
  return keys.map((key) => byKey.get(key));
}

export async function locateAll(view: View, queries: Query[]): Promise<(Place | undefined)[]> {
  const nodes = await findNodes(
    view,
    queries.map(({ uri }) => uri),
  );
  for (const [i, { address }] of queries.entries()) {
    if (address && !address.isDocument) nodes[i] = (await nodeOfId(view, address.id)) || nodes[i]!;
  }
  return (await clustersOf(view, nodes)).map((cluster, i) => cluster && { node: nodes[i]!, cluster });
}

export function notFound(uri: string, details: Record<string, unknown> = {}): ReferentError {
  return new ReferentError('not-found', `No statement mentions ${maskPassword(uri)}.`, details);
}
