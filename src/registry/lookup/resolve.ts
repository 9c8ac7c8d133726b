import { thresholds } from '../../common/thresholds.js';
import { sortedDistinct } from '../../collections/int-list.js';
import { Tuples } from '../../collections/tuples.js';
import { ReferentError } from '../../common/errors.js';
import { idOfTerm } from '../../identity/ids.js';
import { IS_URI } from '../../identity/traits.js';
import { maskPassword, similarityForm } from '../../uri/index.js';
import { type Cluster, NO_EXTRAS, type Summary } from '../../store/layout/cluster-record.js';
import { pageOf } from '../../store/layout/members.js';
import { hashKey } from '../../store/layout/name-hash.js';
import type { RegistryState } from '../state/registry-state.js';
import {
  clustersOf,
  locateAll,
  nodeOfId,
  notFound,
  parseQuery,
  type Place,
  type Query,
  storedQuery,
} from './locate.js';
import { presentResolution, shownBefore } from './resolution.js';
import { Surroundings } from './surroundings.js';
import { tombstoneOf } from './tombstones.js';
import type { Miss, Resolution, ResolveOptions } from '../types.js';

export function missOf({ asked, identity, unknownPrefix }: Query, similar: string[]): Miss {
  const miss: Miss = { uri: maskPassword(asked), canonical: maskPassword(identity.canonical), found: false, similar };
  return unknownPrefix === undefined ? miss : { ...miss, unknownPrefix };
}

/** Resolves any URIs within one state. */
export async function resolveAll(
  state: RegistryState,
  queries: Query[],
  { cursor, include }: ResolveOptions = {},
): Promise<(Resolution | Miss)[]> {
  const places = await locateAll(state, queries);
  const surroundings = new Surroundings(state);
  const topics = queries.flatMap(({ identity }) => identity.match?.topic ?? []);
  await surroundings.load(cursor === undefined ? places.flatMap((place) => place?.cluster ?? []) : [], topics);
  const results: (Resolution | Miss)[] = [];
  for (const [i, query] of queries.entries())
    results.push(await state.pace.run(() => resolveAt(state, query, places[i], cursor, surroundings)));
  if (include?.length) {
    const { addIncluded } = await import('./include.js');
    await addIncluded(
      state,
      results,
      places.map((place) => place?.cluster),
      include,
    );
  }
  return results;
}

/** For an operation on one resource: a miss is an error. There is no place for a page that no statement mentions. */
export async function mustResolve(
  state: RegistryState,
  uri: string,
  { baseUrl }: ResolveOptions = {},
): Promise<{ resolution: Resolution; place: Place | undefined }> {
  const query = parseQuery(state.policy, uri, baseUrl);
  const [place] = await locateAll(state, [query]);
  const resolution = await resolveAt(state, query, place);
  if (!resolution.found) throw notFound(uri, { ...resolution });
  return { resolution, place };
}

/** For a URI that a write has already expanded, and that must not be taken for a CURIE again. */
export const resolveWritten = (state: RegistryState, uri: string): ReturnType<typeof mustResolve> =>
  mustResolve(state, state.policy.asArgument(uri));

export async function resolveId(state: RegistryState, id: string, cursor?: string): Promise<Resolution> {
  const node = await nodeOfId(state, id);
  if (node === 0) throw new ReferentError('not-found', 'This registry never issued that id.');
  const [cluster] = await clustersOf(state, [node]);
  if (!cluster) throw new ReferentError('gone', `No statement mentions the URI of the id ${idOfTerm(node)} any more.`);
  await state.loadNames([node]);
  return resolveFound(state, storedQuery(state.policy, state.nameOf(node)), { node, cluster }, cursor);
}

export async function resolveAt(
  state: RegistryState,
  query: Query,
  place: Place | undefined,
  cursor?: string,
  surroundings = new Surroundings(state),
): Promise<Resolution | Miss> {
  if (place) return resolveFound(state, query, place, cursor, surroundings);
  const { identity, address } = query;
  const topic = identity.match?.topic;
  const [about] = topic
    ? [await surroundings.ofTopic(topic)]
    : await clustersOf(state, [address ? await nodeOfId(state, address.id) : 0]);
  if (!about) {
    const gone = await tombstoneOf(state, identity.key);
    return { ...missOf(query, await similarTo(state, identity.key)), ...(gone && { gone }) };
  }
  const uris = [identity.canonical];
  const page: Summary = { anchor: 0, kind: 'document', size: 1, preferred: uris[0]!, rank: 0, uris, extras: NO_EXTRAS };
  return presentResolution(query, 0, page, [], [about.preferred]);
}

async function resolveFound(
  state: RegistryState,
  query: Query,
  { node, cluster }: Place,
  cursor?: string,
  surroundings = new Surroundings(state),
): Promise<Resolution> {
  if (cursor === undefined) return presentResolution(query, node, cluster, ...(await surroundings.of(cluster)));
  const shown = shownBefore(cursor);
  const members = shown.member ? await membersAfter(state, cluster, shown.member) : [];
  return presentResolution(query, node, cluster, ...(await surroundings.after(cluster, shown)), members);
}

async function membersAfter(state: RegistryState, cluster: Cluster, after: string): Promise<string[]> {
  const pages = cluster.extras.pages ?? [];
  const place = pageOf(pages, after);
  // Whatever is left of this page, the next two hold more than a page's worth.
  const loaded = await state.clusters.loadPages(pages.slice(Math.max(place, 0), place + 3).map(([, key]) => key));
  const uris = (place < 0 ? [cluster, ...loaded] : loaded).flatMap((page) => page.uris);
  return uris.filter((uri) => uri > after).slice(0, thresholds.membersPerPage + 1);
}

async function similarTo(state: RegistryState, key: string): Promise<string[]> {
  const names = Tuples.of(await state.tables.names(Int32Array.of(hashKey(key))));
  const nodes = Array.from(sortedDistinct(names.filter((_hash, _node, cluster) => cluster !== 0).column(1)));
  await state.loadNames(nodes);
  const form = similarityForm(key);
  const similar = nodes.filter(
    (node) => state.nodes.traitsOf(node) & IS_URI && similarityForm(state.keyOf(node)) === form,
  );
  return similar.map((node) => state.nameOf(node)).sort();
}
