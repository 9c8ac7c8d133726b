import { sortedDistinct } from '../../collections/int-list.js';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { idOfTerm } from '../../identity/ids.js';
import { IS_URI } from '../../identity/traits.js';
import { maskPassword, similarityForm } from '../../uri/index.js';
import { decodeCursor } from '../cursors.js';
import { type Cluster, NO_EXTRAS, type Summary } from '../index/cluster-record.js';
import { PAGE_MEMBERS, pageOf } from '../index/members.js';
import { hashKey } from '../index/name-hash.js';
import type { View } from '../index/view.js';
import { clustersOf, locateAll, nodeOfId, notFound, parseQuery, type Place, type Query } from './locate.js';
import { presentResolution } from './resolution.js';
import { Surroundings } from './surroundings.js';
import type { Miss, Resolution, ResolveOptions } from '../types.js';

export function missOf({ asked, identity }: Query, similar: string[]): Miss {
  return { uri: maskPassword(asked), canonical: maskPassword(identity.canonical), found: false, similar };
}

/** Resolves any URIs within one state. */
export async function resolveAll(view: View, queries: Query[], cursor?: string): Promise<(Resolution | Miss)[]> {
  const places = await locateAll(view, queries);
  const surroundings = new Surroundings(view);
  const topics = queries.flatMap(({ identity }) => identity.match?.topic ?? []);
  await surroundings.load(
    places.flatMap((place) => place?.cluster ?? []),
    topics,
  );
  const results: (Resolution | Miss)[] = [];
  for (const [i, query] of queries.entries())
    results.push(await resolveAt(view, query, places[i], cursor, surroundings));
  return results;
}

/** For an operation on one resource: a miss is an error. There is no place for a page that no statement mentions. */
export async function mustResolve(
  view: View,
  uri: string,
  { baseUrl }: ResolveOptions = {},
): Promise<{ resolution: Resolution; place: Place | undefined }> {
  const query = parseQuery(view.settings, uri, baseUrl);
  const [place] = await locateAll(view, [query]);
  const resolution = await resolveAt(view, query, place);
  if (!resolution.found) throw notFound(uri, { ...resolution });
  return { resolution, place };
}

export async function resolveId(view: View, id: string, cursor?: string): Promise<Resolution> {
  const node = await nodeOfId(view, id);
  if (node === 0) throw new ReferentError('not-found', 'This registry never issued that id.');
  const [cluster] = await clustersOf(view, [node]);
  if (!cluster) throw new ReferentError('gone', `No statement mentions the URI of the id ${idOfTerm(node)} any more.`);
  await view.loadNames([node]);
  return resolveFound(view, parseQuery(view.settings, view.nameOf(node)), cluster, cursor);
}

export async function resolveAt(
  view: View,
  query: Query,
  place: Place | undefined,
  cursor?: string,
  surroundings = new Surroundings(view),
): Promise<Resolution | Miss> {
  if (place) return resolveFound(view, query, place.cluster, cursor, surroundings);
  const { identity, address } = query;
  const topic = identity.match?.topic;
  const [about] = topic
    ? [await surroundings.ofTopic(topic)]
    : await clustersOf(view, [address ? await nodeOfId(view, address.id) : 0]);
  if (!about) return missOf(query, await similarTo(view, identity.key));
  const uris = [identity.canonical];
  const page: Summary = { anchor: 0, kind: 'document', size: 1, preferred: uris[0]!, rank: 0, uris, extras: NO_EXTRAS };
  return presentResolution(query, page, [], [about.preferred]);
}

async function resolveFound(
  view: View,
  query: Query,
  cluster: Cluster,
  cursor?: string,
  surroundings = new Surroundings(view),
): Promise<Resolution> {
  const members = cursor === undefined ? undefined : await membersAfter(view, cluster, decodeCursor(cursor, [''])[0]!);
  return presentResolution(query, cluster, ...(await surroundings.of(cluster)), members);
}

async function membersAfter(view: View, cluster: Cluster, after: string): Promise<string[]> {
  const pages = cluster.extras.pages ?? [];
  const place = pageOf(pages, after);
  // Whatever is left of this page, the next two hold more than a page's worth.
  const loaded = await view.clusters.loadPages(pages.slice(Math.max(place, 0), place + 3).map(([, key]) => key));
  const uris = (place < 0 ? [cluster, ...loaded] : loaded).flatMap((page) => page.uris);
  return uris.filter((uri) => uri > after).slice(0, PAGE_MEMBERS + 1);
}

async function similarTo(view: View, key: string): Promise<string[]> {
  const names = Triples.of(await view.tables.names(Int32Array.of(hashKey(key))));
  const nodes = Array.from(sortedDistinct(names.filter((_hash, _node, cluster) => cluster !== 0).column(1)));
  await view.loadNames(nodes);
  const form = similarityForm(key);
  const similar = nodes.filter(
    (node) => view.nodes.traitsOf(node) & IS_URI && similarityForm(view.keyOf(node)) === form,
  );
  return similar.map((node) => view.nameOf(node)).sort();
}
