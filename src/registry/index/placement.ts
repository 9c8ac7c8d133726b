import { IntList } from '../../collections/int-list.js';
import { addTo } from '../../collections/maps.js';
import { IS_URI } from '../../identity/traits.js';
import type { Members } from './cluster-record.js';
import type { NotedCluster } from './cluster-table.js';
import type { Region } from './region.js';
import type { Writer } from './view.js';

export interface History {
  /** The clusters that were taken apart. */
  dissolved: Map<number, NotedCluster>;
  /** The key of the cluster that a term was in before this write, or 0. */
  clusterBefore(term: number): number;
  /** False when the earlier clusters' rows are gone already. */
  stored: boolean;
}

/** Gives each set of a region its cluster key, and points its nodes there. Sets are known by their roots. */
export class Placement {
  /** 0 for a node that no statement mentions any more. */
  readonly keys: Int32Array;
  /** The largest whole cluster of each set that has any. It keeps its key, and the rest is added to it. */
  readonly bases = new Map<number, NotedCluster>();
  /** How many of a set's URIs come from each earlier cluster. */
  readonly origins = new Map<number, Map<number, number>>();
  /** The keys of dissolved clusters that live on. */
  readonly inherited = new Set<number>();
  private readonly pagedMembers = new Map<number, Members>();

  private constructor(
    private readonly writer: Writer,
    private readonly region: Region,
    private readonly history: History,
  ) {
    this.keys = new Int32Array(region.sets.size);
  }

  static async of(writer: Writer, region: Region, history: History): Promise<Placement> {
    const placement = new Placement(writer, region, history);
    const roots = region.sets.roots();
    placement.traceOrigins(roots);
    placement.chooseKeys(roots);
    region.open.forEach((node, slot) => writer.nodes.setCluster(node, placement.keys[roots[slot]!]!));
    await placement.moveAbsorbed(roots);
    return placement;
  }

  /** Of a whole cluster that is not a base. */
  membersOf(whole: NotedCluster): Members {
    return this.pagedMembers.get(whole.key) ?? whole;
  }

  private comesFrom(root: number, key: number, uris: number): void {
    if (!this.origins.has(root)) this.origins.set(root, new Map());
    addTo(this.origins.get(root)!, key, uris);
  }

  private traceOrigins(roots: Int32Array): void {
    const { writer, region, history } = this;
    region.wholes.forEach((whole, i) => {
      const root = roots[region.open.length + i]!;
      this.comesFrom(root, whole.key, whole.size);
      if (whole.size > (this.bases.get(root)?.size ?? -1)) this.bases.set(root, whole);
    });
    if (history.dissolved.size === 0) return;
    region.open.forEach((node, slot) => {
      if (!(writer.nodes.traitsOf(node) & IS_URI)) return;
      const kept = writer.nodes
        .spellingsOf(node)
        .filter((term) => writer.nodes.usesOf(term) > 0 && history.clusterBefore(term) !== 0);
      const distinct = kept.length > 1 ? new Map(kept.map((term) => [writer.canonicalOf(term), term])).values() : kept;
      for (const term of distinct) this.comesFrom(roots[slot]!, history.clusterBefore(term), 1);
    });
  }

  private chooseKeys(roots: Int32Array): void {
    const { nodes, state } = this.writer;
    const { open } = this.region;
    const isInUse = (node: number): boolean =>
      nodes.usesOf(node) > 0 || nodes.spellingsOf(node).some((term) => nodes.usesOf(term) > 0);
    for (let slot = 0; slot < roots.length; slot++) {
      if (roots[slot] !== slot || (slot < open.length && !isInUse(open[slot]!))) continue;
      this.keys[slot] = this.bases.get(slot)?.key ?? this.inheritKey(slot) ?? state.nextKey++;
    }
  }

  /** The part that holds most of a dissolved cluster keeps its key, so that most nodes point where they did. */
  private inheritKey(root: number): number | undefined {
    const origins = this.history.stored ? this.origins.get(root) : undefined;
    if (!origins) return undefined;
    const [key] = [...origins].find(([key, uris]) => uris * 2 > this.history.dissolved.get(key)!.size) ?? [];
    if (key !== undefined) this.inherited.add(key);
    return key;
  }

  private async moveAbsorbed(roots: Int32Array): Promise<void> {
    const { writer, region } = this;
    const [moving, destinations] = [new IntList(), new IntList()];
    for (const [i, whole] of region.wholes.entries()) {
      const key = this.keys[roots[region.open.length + i]!]!;
      if (key === whole.key) continue;
      if (whole.extras.pages) this.pagedMembers.set(whole.key, await writer.clusters.allMembers(whole));
      for (const node of this.membersOf(whole).nodes.concat(whole.extras.blanks ?? [])) {
        moving.push(node);
        destinations.push(key);
      }
    }
    await writer.nodes.load(moving.values());
    moving.values().forEach((node, i) => writer.nodes.setCluster(node, destinations.data[i]!));
  }
}
