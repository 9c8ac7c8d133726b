import { type Span, spanOf, textOf } from '../../collections/spans.js';
import { TextList, textsOfSpans } from '../../collections/text-list.js';
import type { NamespaceList } from '../../identity/namespaces.js';
import { replacementsOf } from '../../identity/notes.js';
import { RETIRED } from '../../identity/traits.js';
import { isStorable } from '../../uri/index.js';
import type { Cluster } from '../../store/layout/cluster-record.js';
import type { ClusterRow } from '../../store/layout/member-index/cluster-row.js';
import type { MemberIndex } from '../../store/layout/member-index/member-index.js';
import type { RegistryState } from '../state/registry-state.js';
import { locateAll, type Place, type Query, storedQuery } from '../lookup/locate.js';
import { namedClusters } from '../lookup/named-clusters.js';
import { lookupsWorthReading, readAhead } from '../lookup/read-ahead.js';
import { successorOf } from '../lookup/successor.js';
import { resolveAt } from '../lookup/resolve.js';

const MAX_KEPT_CLUSTERS = 250_000;
/** The notes of a longer row are decoded once, and not searched for each URI. */
const MAX_SEARCHED_BYTES = 4096;
const USUAL_URI_BYTES = 64;

/** What a known URI is to be rewritten as. */
export interface Target {
  /** Undefined where the preferred namespace has no identifier for it, or several. */
  uri: Span | undefined;
  /** It may be false for a retired URI, unless `tellsRetired` was asked for. */
  isRetired: boolean;
  /** The URI is a page, and this is its thing. */
  isTopic: boolean;
}

/** What is kept of a cluster that takes more than a look at its row. */
interface Digest {
  /** What its live members are rewritten as. */
  text: string | undefined;
  /** Set if it has retired members. */
  retired: { keys: ReadonlySet<string>; cluster: Cluster } | undefined;
}

/** Finds targets by looking URIs up, and for a long input in a copy of the clusters in memory. */
export class Targets {
  private lookups = 0;
  private readonly worthReading: number;
  private index: MemberIndex | undefined;
  /** By anchor. */
  private readonly digests = new Map<number, Digest>();

  constructor(
    private readonly state: RegistryState,
    private readonly preferred: NamespaceList | undefined,
    private readonly pagesToThings: boolean,
    private readonly tellsRetired: boolean,
    /** How much of the input has been read, from 0 to 1. It is 1 where the length is not known. */
    private readonly shareRead: () => number,
  ) {
    this.worthReading = lookupsWorthReading(state);
  }

  async of(uris: Span[]): Promise<(Target | undefined)[]> {
    this.lookups += uris.length;
    if (!this.index && this.lookups / this.shareRead() > this.worthReading) this.index = await readAhead(this.state);
    if (this.digests.size > MAX_KEPT_CLUSTERS) this.digests.clear();
    const targets = await this.fromIndex(uris);
    if (!targets.includes(undefined)) return targets;
    const rest = textsOfSpans(uris.filter((_, i) => !targets[i]));
    const found = await this.lookUp(new Set(rest));
    let next = 0;
    return targets.map((target) => target ?? found.get(rest[next++]!));
  }

  private async fromIndex(uris: Span[]): Promise<(Target | undefined)[]> {
    if (!this.index) return uris.map(() => undefined);
    const list = new TextList(uris.length * USUAL_URI_BYTES);
    const direct = (row: ClusterRow): Target => ({ uri: row.preferredIn(list), isRetired: false, isTopic: false });
    const others: [place: number, row: ClusterRow][] = [];
    const targets = this.index.find(uris, (row, i): Target | undefined => {
      if (!row || (this.pagesToThings && row.head().kind === 'document')) return undefined;
      return row.isDirect && !row.hasRetired && !this.preferred ? direct(row) : void others.push([i, row]);
    });
    // After a merge at the authority, the old identifier is in the cluster of the new one, and is rewritten as any member.
    const mayBeDirect = (row: ClusterRow): boolean =>
      row.isDirect && !this.preferred && !this.tellsRetired && row.length <= MAX_SEARCHED_BYTES;
    const leadingOut = this.index.leadingOut(others.map(([, row]) => row).filter(mayBeDirect));
    for (const [i, row] of others)
      targets[i] =
        mayBeDirect(row) && !leadingOut.has(row) ? direct(row) : await this.decodedTarget(uris[i]!, row, list);
    return targets;
  }

  private async decodedTarget(uri: Span, row: ClusterRow, list: TextList): Promise<Target> {
    const own = this.digests.get(row.head().anchor) ?? (await this.digestOf(row.decoded()));
    const key = own.retired ? this.state.policy.rules.identify(textOf(uri)).key : '';
    const isRetired = own.retired?.keys.has(key) === true;
    const { text } = isRetired ? await this.digestOf(await this.successorOf(key, own.retired!.cluster)) : own;
    if (text !== undefined) list.pushText(text);
    return { uri: text === undefined ? text : list.span(list.length - 1), isRetired, isTopic: false };
  }

  private successorOf(key: string, own: Cluster): Promise<Cluster> {
    return successorOf(this.state, key, own, async (queries) => {
      const rows = this.index?.find(TextList.of(queries.map(({ uri }) => uri)).spans(), (row) => row);
      if (rows?.every((row) => row !== undefined)) return rows.map((row) => row.decoded());
      return (await namedClusters(this.state, queries)) as Cluster[];
    });
  }

  private async lookUp(uris: Set<string>): Promise<Map<string, Target>> {
    const { state } = this;
    const all = [...uris]
      .filter(isStorable)
      .map((uri): Query => ({ asked: uri, uri, identity: state.policy.rules.identify(uri), address: undefined }));
    const targets = new Map<string, Target>();
    // A variant is in the cluster of its official spelling, which is often a member.
    const variants = all.filter(({ uri, identity }) => this.index && uri !== identity.key && !identity.match?.topic);
    (await this.fromIndex(TextList.of(variants.map(({ identity }) => identity.key)).spans())).forEach(
      (target, i) => target && targets.set(variants[i]!.uri, target),
    );
    const queries = all.filter(({ uri }) => !targets.has(uri));
    const clusters = await namedClusters(state, queries);
    for (const [i, query] of queries.entries()) {
      const thing = this.pagesToThings ? await this.thingOf(query, clusters[i]) : undefined;
      const own = thing?.cluster ?? clusters[i];
      if (!own) continue;
      const key = thing ? state.keyOf(thing.node) : query.identity.key;
      const isRetired = replacementsOf(own.notes, key) !== undefined;
      const cluster = isRetired ? await this.successorOf(key, own) : own;
      const uri = this.preferred ? (await this.digestOf(cluster)).text : cluster.written;
      targets.set(query.uri, { uri: uri === undefined ? uri : spanOf(uri), isRetired, isTopic: thing !== undefined });
    }
    return targets;
  }

  private async digestOf(cluster: Cluster): Promise<Digest> {
    let digest = this.digests.get(cluster.anchor);
    if (digest) return digest;
    const keys = cluster.notes.filter((note) => note.type === 'replaced').map(({ key }) => key);
    digest = {
      text: this.preferred ? await this.translate(cluster) : cluster.written,
      retired: keys.length > 0 ? { keys: new Set(keys), cluster } : undefined,
    };
    this.digests.set(cluster.anchor, digest);
    return digest;
  }

  private async thingOf(query: Query, cluster: Cluster | undefined): Promise<Place | undefined> {
    if (cluster ? cluster.kind !== 'document' : !query.identity.match?.topic) return undefined;
    const resolution = await resolveAt(this.state, query, cluster && { node: 0, cluster });
    if (!resolution.found || resolution.about.length !== 1) return undefined;
    const [thing] = await locateAll(this.state, [storedQuery(this.state.policy, resolution.about[0]!)]);
    return thing?.cluster.kind === 'document' ? undefined : thing;
  }

  private async translate(cluster: Cluster): Promise<string | undefined> {
    const { state } = this;
    const preferred = this.preferred!;
    const { uris, nodes } = await state.clusters.allMembers(cluster);
    const inside = uris.flatMap((uri, i) => (preferred.holding(uri).length > 0 ? [{ uri, node: nodes[i]! }] : []));
    await state.nodes.load(inside.map(({ node }) => node));
    const live = inside.filter(({ node }) => !(state.nodes.traitsOf(node) & RETIRED));
    if (new Set(live.map(({ node }) => node)).size !== 1) return undefined;
    const spellings = [state.policy.rules.identify(live[0]!.uri).key, ...live.map(({ uri }) => uri)];
    return spellings.find((uri) => uri.startsWith(preferred.namespaces[0]!)) ?? spellings[0];
  }
}
