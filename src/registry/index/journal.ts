import { pushTo } from '../../collections/maps.js';
import { idOfTerm } from '../../identity/ids.js';
import { type ConflictNote, isConflictNote, type Note } from '../../identity/notes.js';

import type { ChangeEvent, ClusterRef, Merge, PreferredChange, Split } from '../types.js';
import type { Summary } from './cluster-record.js';
import type { NotedCluster } from './cluster-table.js';

/** How many of each kind of effect a write reports. The feed has them all. */
export const EFFECTS_SHOWN = 100;

export const refOf = ({ anchor, preferred, size }: Summary): ClusterRef => ({ id: idOfTerm(anchor), preferred, size });
const largestFirst = (a: ClusterRef, b: ClusterRef): number => b.size - a.size || (a.preferred < b.preferred ? -1 : 1);

/** Compares the clusters that a write makes with those that it replaces. */
export class Journal {
  readonly merges: Merge[] = [];
  readonly splits: Split[] = [];
  readonly preferred: PreferredChange[] = [];
  /** The conflicts that were not there before, each with the size of its cluster. */
  readonly conflicts: { note: ConflictNote; size: number }[] = [];
  /** Clusters whose URIs are all new: `clusters` counts those of two or more. */
  readonly created = { clusters: 0, uris: 0 };
  /** The largest of those clusters, while they are not listed one by one. */
  largestCreated: Merge[] = [];
  private smallestWorthKeeping = 2;
  private removedUris = 0;
  private readonly earlier = new Map<number, ClusterRef>();
  private readonly earlierConflicts = new Set<string>();
  private readonly foundConflicts: Journal['conflicts'] = [];
  private readonly successors = new Map<number, { cluster: ClusterRef; uris: number }[]>();

  constructor(
    /** Whether new clusters are one summary entry. */
    readonly summarises: boolean,
  ) {}

  /** Takes note of a cluster as it was. */
  recall(cluster: NotedCluster): void {
    if (cluster.size > 0) this.earlier.set(cluster.key, refOf(cluster));
    for (const note of cluster.notes) if (isConflictNote(note)) this.earlierConflicts.add(JSON.stringify(note));
  }

  /** `origins` says how many of its URIs come from each recalled cluster. */
  record(summary: Summary, origins: Map<number, number> | undefined, notes: Note[]): void {
    for (const note of notes) if (isConflictNote(note)) this.foundConflicts.push({ note, size: summary.size });
    const keys = origins && [...origins.keys()].filter((key) => this.earlier.has(key));
    if (!keys?.length) return this.recordNew(summary);
    const cluster = refOf(summary);
    const from = keys.map((key) => this.earlier.get(key)!).sort(largestFirst);
    let joined = cluster.size;
    for (const key of keys) {
      pushTo(this.successors, key, { cluster, uris: origins!.get(key)! });
      joined -= origins!.get(key)!;
    }
    if (from.length > 1 || joined > 0) this.merges.push({ type: 'merge', ...cluster, from, joined });
    else if (from[0]!.size === cluster.size && from[0]!.preferred !== cluster.preferred) {
      this.preferred.push({ type: 'preferred', ...cluster, previous: from[0]!.preferred });
    }
  }

  /** Comes once, after the last `record`. */
  close(): void {
    for (const [key, before] of this.earlier) {
      const parts = this.successors.get(key) ?? [];
      const removed = parts.reduce((left, { uris }) => left - uris, before.size);
      if (before.size === 1) this.removedUris += removed;
      else if (parts.length > 1 || removed > 0) {
        this.splits.push({
          type: 'split',
          ...before,
          into: parts.map(({ cluster }) => cluster).sort(largestFirst),
          removed,
        });
      }
    }
    for (const found of this.foundConflicts) {
      if (!this.earlierConflicts.has(JSON.stringify(found.note))) this.conflicts.push(found);
    }
    this.conflicts.sort((a, b) => b.size - a.size);
    for (const events of [this.merges, this.splits, this.preferred, this.largestCreated])
      events.sort((a, b) => b.size - a.size);
  }

  /** Splits come first, so that a reader can replay the events in order. */
  events(): ChangeEvent[] {
    const events = ([] as ChangeEvent[]).concat(this.splits, this.merges, this.preferred);
    if (this.created.uris > 0) events.push({ type: 'created', ...this.created });
    if (this.removedUris > 0) events.push({ type: 'removed', uris: this.removedUris });
    return events;
  }

  private recordNew(summary: Summary): void {
    const { size } = summary;
    const asMerge = (): Merge => ({ type: 'merge', ...refOf(summary), from: [], joined: size });
    if (size > 1 && !this.summarises) return void this.merges.push(asMerge());
    this.created.uris += size;
    if (size > 1) this.created.clusters++;
    if (size < this.smallestWorthKeeping || this.largestCreated.push(asMerge()) < EFFECTS_SHOWN * 2) return;
    this.largestCreated = this.largestCreated.sort(largestFirst).slice(0, EFFECTS_SHOWN);
    this.smallestWorthKeeping = this.largestCreated.at(-1)!.size + 1;
  }
}
