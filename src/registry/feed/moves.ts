import { IntList } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import { compareSpans, type Span } from '../../collections/spans.js';
import { Tuples } from '../../collections/tuples.js';
import { IS_URI } from '../../identity/traits.js';
import type { Cluster, Origin } from '../../store/layout/cluster-record.js';
import type { Placement } from '../clustering/index.js';
import type { RegistryState } from '../state/registry-state.js';
import { findNodes } from '../terms/index.js';

const CLUSTERS_PER_READ = 8192;

/** Finds the moves of one write: the stored URIs that it gave another preferred URI, brought into use, or left unused. */
export class Moves {
  /** For each earlier cluster: the keys of the clusters that have some of its URIs under another preferred URI. */
  private readonly displaced = new Map<Cluster, Set<number>>();
  /** For some large clusters: the only members whose spellings must be looked up. */
  private readonly respelled = new Map<Cluster, Int32Array>();

  constructor(
    private readonly state: RegistryState,
    private readonly placement: Placement,
    /** The spellings of stored nodes that the write brought into use. */
    private readonly born: Int32Array,
  ) {}

  /** Takes note of a new cluster, and says whether the URIs of its base have moved. */
  note(key: number, preferredUri: Span, origins: Origin[], base: Cluster | undefined): boolean {
    let movesBase = false;
    for (const { cluster, mention } of origins) {
      if (compareSpans(mention.preferredUri, preferredUri) === 0) continue;
      this.displaced.set(cluster, (this.displaced.get(cluster) ?? new Set<number>()).add(key));
      movesBase ||= cluster === base;
    }
    return movesBase;
  }

  /** For a base of several pages whose URIs have moved: reads who they are, before the write changes its rows. */
  async keepMembers(base: Cluster): Promise<void> {
    await this.placement.keepPages(base);
    this.respelled.set(base, (await this.state.clusters.loadCensus(base)).respelled);
  }

  /** (term, the term of its previous preferred URI or 0, 0) for each move. */
  async list(): Promise<Tuples> {
    const { state, placement, displaced } = this;
    const { nodes } = state;
    const earlier: Cluster[] = [];
    // The second column is a place in `earlier`, from 1, until the terms are known.
    const moves = new Tuples();
    const add = (term: number, cluster: Cluster | undefined): void => {
      if (cluster && earlier.at(-1) !== cluster) earlier.push(cluster);
      moves.push(term, cluster ? earlier.length : 0, 0);
    };
    for (const term of this.born) if (nodes.traitsOf(term) & IS_URI) add(term, undefined);
    placement.forEachEarlierTerm((term, cluster) => {
      if (nodes.usesOf(term) === 0 || displaced.get(cluster)?.has(nodes.clusterOf(term))) add(term, cluster);
    });
    // Where only a part that was cut off has moved, its terms are listed already.
    const wholes = [...displaced.keys()].filter(
      (cluster) =>
        !placement.isDissolved(cluster) && (!placement.lossOf(cluster) || displaced.get(cluster)!.has(cluster.key)),
    );
    const moving = new IntList();
    for (const whole of wholes) {
      const respelled = this.respelled.get(whole);
      for (const list of respelled ? [respelled] : placement.pagesOf(whole).map((page) => page.nodes))
        for (const node of list) moving.push(node);
    }
    await nodes.loadSpellings(moving.values());
    const terms = new IntList();
    for (const some of inSlices(earlier.concat(wholes), CLUSTERS_PER_READ))
      for (const term of await preferredTermsOf(state, some)) terms.push(term);
    for (let at = 1; at < moves.length * 3; at += 3) moves.data[at] = terms.data[moves.data[at]! - 1] ?? 0;
    const all = new Tuples(wholes.reduce((sum, { size }) => sum + size, moves.length)).append(moves);
    const born = new Set(this.born);
    wholes.forEach((whole, at) => this.addMembers(all, whole, terms.data[earlier.length + at]!, born));
    return all;
  }

  /** Adds a move for each spelling that a whole cluster had and keeps. */
  private addMembers(moves: Tuples, whole: Cluster, previous: number, born: Set<number>): void {
    const { nodes } = this.state;
    const cutOff = this.placement.lossOf(whole)?.nodes;
    const respelled = this.respelled.has(whole) ? new Set(this.respelled.get(whole)) : undefined;
    const add = (node: number): void => {
      if (cutOff?.has(node)) return;
      if (respelled && (respelled.size === 0 || !respelled.has(node))) return moves.push(node, previous, 0);
      for (let term = node; term !== 0; term = nodes.nextSpelling(term))
        if (nodes.usesOf(term) > 0 && !born.has(term)) moves.push(term, previous, 0);
    };
    for (const page of this.placement.pagesOf(whole)) page.nodes.forEach(add);
  }
}

/** For each earlier cluster, a term whose canonical form is its preferred URI. */
export async function findPreferredTerms(state: RegistryState, clusters: Cluster[]): Promise<number[]> {
  if (clusters.length === 0) return [];
  const uris = clusters.map(({ preferred }) => preferred);
  return (await findNodes(state, uris)).map(
    (node, i) => node && (state.nodes.spellingsOf(node).find((term) => state.canonicalOf(term) === uris[i]) ?? node),
  );
}

/** The same, and quicker, for clusters whose nodes have not been made anew since. */
async function preferredTermsOf(state: RegistryState, clusters: Cluster[]): Promise<number[]> {
  const { nodes } = state;
  const terms = clusters.map(({ preferredNode }) => preferredNode);
  await nodes.load(terms.filter(Boolean));
  const unsure = [...terms.keys()].filter((at) => terms[at] === 0 || nodes.nextSpelling(terms[at]!) !== 0);
  const found = await findPreferredTerms(
    state,
    unsure.map((at) => clusters[at]!),
  );
  found.forEach((term, i) => (terms[unsure[i]!] = term));
  return terms;
}
