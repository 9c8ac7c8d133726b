import { IntList } from '../../collections/int-list.js';
import { isConflictNote, isReviewNote, type Note } from '../../identity/notes.js';
import type { Data, Row, Transaction } from '../contract.js';
import type { Census } from './census.js';
import { type Cluster, encodeCluster, encodeMembers, type Extras, NO_EXTRAS, type Outline } from './cluster-record.js';
import { CLUSTER_TABLES, type ClusterTable, type ClusterTableName } from './cluster-table.js';
import type { Member, PagedMembers } from './member-page.js';

/** The parts that most clusters lack. */
interface Details {
  blanks: number[];
  notes: Note[];
  written: string | undefined;
}

const ROWS_PER_PUT = 2048;

const emptyLists = <T>(): Record<ClusterTableName, T[]> => ({ clusters: [], members: [], guards: [], conflicts: [] });

/** Writes the rows of clusters. All removals come first, and then clusters in key order. */
export class ClusterWriter {
  private puts = emptyLists<Row<ClusterTableName>>();
  private deletes = emptyLists<number>();
  /** The keys of removed clusters. Each is deleted along with the puts near it, so that a database visits a page once. */
  private readonly goneKeys = new IntList();
  private passedKeys = 0;

  constructor(
    private readonly transaction: Transaction,
    private readonly table: ClusterTable,
    public nextKey: number,
  ) {}

  get isFull(): boolean {
    return this.puts.clusters.length >= ROWS_PER_PUT;
  }

  newKey(): number {
    return this.nextKey++;
  }

  remove(cluster: Cluster, keepsKey: boolean, keepsPages: boolean): void {
    const { key, extras } = cluster;
    if (!keepsKey) this.goneKeys.push(key);
    if (extras.hasGuards) this.deletes.guards.push(key);
    if (extras.hasConflicts) this.deletes.conflicts.push(key);
    if (keepsPages || !extras.pages) return;
    this.deletes.members.push(key);
    for (const [, page] of extras.pages) this.deletes.members.push(page);
  }

  put(key: number, cluster: Outline, { first, pages }: PagedMembers, { blanks, notes, written }: Details): void {
    const extras: Extras = blanks.length > 0 || pages || notes.length > 0 || written ? { pages, written } : NO_EXTRAS;
    if (blanks.length > 0) extras.blanks = blanks;
    if (notes.length > 0) {
      const shown = notes.filter((note) => !isReviewNote(note) && !isConflictNote(note));
      if (shown.length > 0) extras.notes = shown;
      extras.hasGuards = this.putNotes('guards', key, notes.filter(isReviewNote));
      extras.hasConflicts = this.putNotes('conflicts', key, notes.filter(isConflictNote));
    }
    this.putRow('clusters', key, encodeCluster(cluster, first, extras, this.table.stems));
  }

  putPage(key: number, members: Member[]): void {
    this.putRow('members', key, encodeMembers(members, this.table.stems));
  }

  /** Without a census, it removes the one that the cluster had. */
  putCensus(key: number, census: Census | undefined): void {
    if (census) this.putRow('members', key, census.encode());
    else this.removePage(key);
  }

  removePage(key: number): void {
    this.deletes.members.push(key);
  }

  /** Sends the rows so far. `lastKey` is the key of the last cluster put, and is left out at the end. */
  async flush(lastKey = Infinity): Promise<void> {
    const { puts, deletes } = this;
    const { transaction } = this;
    const gone = this.goneKeys.values();
    if (this.passedKeys === 0) gone.sort();
    while (this.passedKeys < gone.length && gone[this.passedKeys]! < lastKey)
      deletes.clusters.push(gone[this.passedKeys++]!);
    [this.puts, this.deletes] = [emptyLists(), emptyLists()];
    for (const table of CLUSTER_TABLES) {
      if (deletes[table].length > 0)
        await transaction.delete(
          table,
          deletes[table].sort((a, b) => a - b),
        );
      if (puts[table].length > 0) await transaction.put(table, puts[table]);
    }
  }

  private putRow<T extends ClusterTableName>(table: T, key: number, data: Data<T>): void {
    this.puts[table].push([key, data]);
  }

  private putNotes(table: 'guards' | 'conflicts', key: number, notes: Note[]): true | undefined {
    if (notes.length === 0) return undefined;
    this.putRow(table, key, JSON.stringify(notes));
    return true;
  }
}
