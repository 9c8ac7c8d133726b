import { inSlices } from '../../collections/maps.js';
import type { Data, Tables } from '../contract.js';
import { missingRow } from './pages.js';
import { scanAll } from '../scan-all.js';
import { Census } from './census.js';
import { Cluster, readLongExtras } from './cluster-record.js';
import { parseNotes, type Pause, PIECE_LENGTH } from './long-notes.js';
import { MemberPage, type Members } from './member-page.js';
import type { Stems } from './stems.js';

export const CLUSTER_TABLES = ['clusters', 'members', 'guards', 'conflicts'] as const;
export type ClusterTableName = (typeof CLUSTER_TABLES)[number];

const CLUSTERS_PER_READ = 16_384;
const NOTE_TABLES = [
  ['guards', 'hasGuards'],
  ['conflicts', 'hasConflicts'],
] as const;

export class ClusterTable {
  constructor(
    private readonly tables: Tables,
    /** A write may replace this with a longer list. */
    public stems: Stems,
    private readonly pause: Pause,
  ) {}

  async load(keys: readonly number[]): Promise<Cluster[]> {
    const read = async (some: number[]): Promise<Cluster[]> => {
      const rows = await this.rows('clusters', some);
      const clusters: Cluster[] = [];
      for (let i = 0; i < rows.length; i++) {
        const extras = rows[i]!.length > PIECE_LENGTH ? await readLongExtras(rows[i]!, this.pause) : undefined;
        clusters.push(new Cluster(some[i]!, rows[i]!, this.stems, extras));
      }
      return clusters;
    };
    // Many are asked for in parts, so that one part is decoded while a database finds the next.
    return flat(await Promise.all(Array.from(inSlices(keys, CLUSTERS_PER_READ), read)));
  }

  /** Loads the clusters with their guards and conflicts too. */
  async loadNoted(keys: readonly number[]): Promise<Cluster[]> {
    return this.addNotes(await this.load(keys));
  }

  async addNotes(clusters: Cluster[]): Promise<Cluster[]> {
    for (const [table, flag] of NOTE_TABLES) {
      const having = clusters.filter((cluster) => cluster.extras[flag]);
      const keys = having.map((cluster) => cluster.key);
      for (const [i, text] of (await this.rows(table, keys)).entries())
        having[i]!.notes = having[i]!.notes.concat(await parseNotes(text, this.pause));
    }
    return clusters;
  }

  /** Every cluster from a key on, in batches. */
  async *all(): AsyncGenerator<Cluster[]> {
    for await (const rows of scanAll(this.tables, 'clusters'))
      yield rows.map(([key, row]) => new Cluster(key, row, this.stems));
  }

  async loadPages(keys: readonly number[]): Promise<MemberPage[]> {
    return (await this.rows('members', keys)).map((row) => new MemberPage(row, this.stems));
  }

  /** Only a cluster of several pages has one. */
  async loadCensus({ key }: Cluster): Promise<Census> {
    return Census.decode((await this.rows('members', [key]))[0]!);
  }

  async allPages(cluster: Cluster): Promise<MemberPage[]> {
    return [cluster, ...(await this.loadPages(cluster.extras.pages?.map(([, key]) => key) ?? []))];
  }

  async allMembers(cluster: Cluster): Promise<Members> {
    const pages = await this.allPages(cluster);
    return { uris: flat(pages.map((page) => page.uris)), nodes: flat(pages.map((page) => page.nodes)) };
  }

  /** The cluster's nodes, blank ones included. A node comes once for each of its canonical URIs. */
  async allNodes(cluster: Cluster): Promise<number[]> {
    return flat([...(await this.allPages(cluster)).map((page) => page.nodes), cluster.extras.blanks ?? []]);
  }

  private async rows<T extends ClusterTableName>(table: T, keys: readonly number[]): Promise<Data<T>[]> {
    if (keys.length === 0) return [];
    const rows = await this.tables.get(table, keys);
    const missing = rows.indexOf(undefined);
    if (missing >= 0) throw missingRow(table, keys[missing]!);
    return rows as Data<T>[];
  }
}

/** Many times as fast as `Array.flat`. */
const flat = <T>(lists: T[][]): T[] => ([] as T[]).concat(...lists);
