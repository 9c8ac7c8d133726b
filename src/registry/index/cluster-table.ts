import { isConflictNote, isGuardNote, type Note } from '../../identity/notes.js';
import type { Row, Tables, Transaction } from '../../store/contract.js';
import { missingRow } from '../../store/layout/pages.js';
import {
  type Cluster,
  decodeCluster,
  decodeMembers,
  encodeCluster,
  encodeMembers,
  type Extras,
  type Members,
  NO_EXTRAS,
} from './cluster-record.js';
import type { State } from './state.js';

const CLUSTER_TABLES = ['clusters', 'members', 'guards', 'conflicts'] as const;
type ClusterTableName = (typeof CLUSTER_TABLES)[number];

/** A cluster with every note of its own. */
export interface NotedCluster extends Cluster {
  notes: Note[];
}

export class ClusterTable {
  constructor(private readonly tables: Tables) {}

  async rows(table: ClusterTableName, keys: readonly number[]): Promise<string[]> {
    if (keys.length === 0) return [];
    const rows = await this.tables.get(table, keys);
    const missing = rows.indexOf(undefined);
    if (missing >= 0) throw missingRow(table, keys[missing]!);
    return rows as string[];
  }

  async load(keys: readonly number[]): Promise<Cluster[]> {
    return (await this.rows('clusters', keys)).map((text, i) => decodeCluster(keys[i]!, text));
  }

  async loadNoted(keys: readonly number[]): Promise<NotedCluster[]> {
    const clusters = (await this.load(keys)) as NotedCluster[];
    for (const cluster of clusters) cluster.notes = cluster.extras.notes ?? [];
    for (const [table, flag] of [
      ['guards', 'hasGuards'],
      ['conflicts', 'hasConflicts'],
    ] as const) {
      const having = clusters.filter((cluster) => cluster.extras[flag]);
      (
        await this.rows(
          table,
          having.map((cluster) => cluster.key),
        )
      ).forEach((text, i) => {
        having[i]!.notes = having[i]!.notes.concat(JSON.parse(text) as Note[]);
      });
    }
    return clusters;
  }

  async loadPages(keys: readonly number[]): Promise<Members[]> {
    return (await this.rows('members', keys)).map(decodeMembers);
  }

  async allMembers(cluster: Cluster): Promise<Members> {
    const pages = await this.loadPages(cluster.extras.pages?.map(([, key]) => key) ?? []);
    return {
      uris: cluster.uris.concat(...pages.map((page) => page.uris)),
      nodes: cluster.nodes.concat(...pages.map((page) => page.nodes)),
    };
  }

  /** Blank nodes too. A node comes once for each of its canonical URIs. */
  async allNodes(cluster: Cluster): Promise<number[]> {
    return (await this.allMembers(cluster)).nodes.concat(cluster.extras.blanks ?? []);
  }
}

const ROWS_PER_PUT = 1024;

/** Gathers changes to clusters, and keeps the registry's totals in step with them. */
export class ClusterWriter {
  private appends = this.emptyLists<Row<'clusters'>>();
  /** Changes to stored rows wait until the end, to be made in key order. */
  private readonly replacements = this.emptyLists<Row<'clusters'>>();
  private readonly deletes = this.emptyLists<number>();
  private readonly firstNewKey: number;

  constructor(
    private readonly transaction: Transaction,
    private readonly state: State,
  ) {
    this.firstNewKey = state.nextKey;
  }

  get isFull(): boolean {
    return this.appends.clusters.length >= ROWS_PER_PUT;
  }

  newKey(): number {
    return this.state.nextKey++;
  }

  remove(cluster: NotedCluster, keep: { key: boolean; pages: boolean }): void {
    const { key, extras } = cluster;
    this.count(cluster.size, cluster.notes, -1);
    if (!keep.key) this.deletes.clusters.push(key);
    if (extras.hasGuards) this.deletes.guards.push(key);
    if (extras.hasConflicts) this.deletes.conflicts.push(key);
    if (!keep.pages) for (const [, page] of extras.pages ?? []) this.deletes.members.push(page);
  }

  put(cluster: Cluster, blanks: number[], pages: Extras['pages'], notes: Note[]): void {
    const extras: Extras = blanks.length > 0 || pages || notes.length > 0 ? { pages } : NO_EXTRAS;
    if (blanks.length > 0) extras.blanks = blanks;
    if (notes.length > 0) {
      const shown = notes.filter((note) => !isGuardNote(note) && !isConflictNote(note));
      if (shown.length > 0) extras.notes = shown;
      extras.hasGuards = this.putNotes('guards', cluster.key, notes.filter(isGuardNote));
      extras.hasConflicts = this.putNotes('conflicts', cluster.key, notes.filter(isConflictNote));
    }
    cluster.extras = extras;
    this.count(cluster.size, notes, 1);
    this.putRow('clusters', cluster.key, encodeCluster(cluster));
  }

  putPage(key: number, members: Members): void {
    this.putRow('members', key, encodeMembers(members));
  }

  async flush(): Promise<void> {
    const { appends } = this;
    this.appends = this.emptyLists();
    for (const table of CLUSTER_TABLES)
      if (appends[table].length > 0) await this.transaction.put(table, appends[table]);
  }

  async finish(): Promise<void> {
    const { deletes, replacements, transaction } = this;
    for (const table of CLUSTER_TABLES) {
      if (deletes[table].length > 0)
        await transaction.delete(
          table,
          deletes[table].sort((a, b) => a - b),
        );
      if (replacements[table].length > 0)
        await transaction.put(
          table,
          replacements[table].sort((a, b) => a[0] - b[0]),
        );
    }
    await this.flush();
  }

  private putRow(table: ClusterTableName, key: number, text: string): void {
    (key < this.firstNewKey ? this.replacements : this.appends)[table].push([key, text]);
  }

  private putNotes(table: ClusterTableName, key: number, notes: Note[]): true | undefined {
    if (notes.length === 0) return undefined;
    this.putRow(table, key, JSON.stringify(notes));
    return true;
  }

  private count(size: number, notes: Note[], sign: 1 | -1): void {
    const { state } = this;
    if (size > 0 && (state.sizes[size] = (state.sizes[size] ?? 0) + sign) === 0) delete state.sizes[size];
    for (const note of notes) {
      if (isConflictNote(note)) state.conflicts += sign;
      if (note.type === 'held') state.held += sign;
    }
  }

  private emptyLists<T>(): Record<ClusterTableName, T[]> {
    return { clusters: [], members: [], guards: [], conflicts: [] };
  }
}
