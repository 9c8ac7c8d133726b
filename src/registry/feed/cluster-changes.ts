import { compareSpans, type Span, spanOf, textOf } from '../../collections/spans.js';
import { TextList } from '../../collections/text-list.js';
import { type ConflictNote, isOpenConflict, type Note } from '../../identity/notes.js';
import type { Merge, PreferredChange, Split } from '../types.js';
import type { Mention } from '../../store/layout/feed-rows.js';
import type { Cluster, Origin } from '../../store/layout/cluster-record.js';
import { EventList } from './event-list.js';

/** How many of each kind of effect a write reports. The feed has them all. */
export const EFFECTS_SHOWN = 100;
/** A later part may settle some of those that would be shown. */
const CONFLICTS_KEPT = 10 * EFFECTS_SHOWN;
/** Past so many, a conflict that one part brings and another settles is counted, like any other step between parts. */
const CONFLICTS_REMEMBERED = 50_000;

const loose = (uris: readonly Span[]): Mention[] => uris.map((preferredUri) => ({ anchor: 0, size: 0, preferredUri }));

/** A link that stays held for the same reason is no new conflict, though the details may have changed. */
const identityOf = (note: ConflictNote): string =>
  note.type === 'held' ? `${note.reason} ${note.subject} ${note.object} ${note.context}` : JSON.stringify(note);

/** Compares the clusters that a write makes with those that it replaces. */
export class ClusterChanges {
  readonly merges = new EventList<Merge>('merge');
  readonly splits = new EventList<Split>('split');
  readonly preferred = new EventList<PreferredChange>('preferred');
  /** The conflicts that were not there before, each with the size of its cluster. */
  conflicts: { note: ConflictNote; size: number }[] = [];
  conflictCount = 0;
  /** Clusters whose URIs are all new: `clusters` counts those of two or more. */
  readonly created = { clusters: 0, uris: 0 };
  /** The new clusters that may be among the largest, for the report of a write that only counts them. */
  private readonly largestCreated = new EventList<Merge>('merge');
  private smallestWorthKeeping = 2;
  private removedUris = 0;
  private readonly earlierConflicts = new Set<string>();
  /** The identities of the new conflicts that earlier parts found, and that still stand. */
  private readonly earlierFinds = new Set<string>();
  private readonly foundConflicts: ClusterChanges['conflicts'] = [];
  /** For each dissolved cluster that no new one holds whole: those that hold some of it. */
  private readonly parts = new Map<Cluster, (Mention & { uris: number })[] | undefined>();

  constructor(
    /**
     * If given, the feed gets one count of the new clusters, in place of an event for each. A cluster with no term
     * before this one is new, though an earlier part of the write has stored it.
     */
    private readonly firstOwnTerm?: number,
  ) {}

  /** Takes note of a cluster as it was. */
  recall(cluster: Cluster, isDissolved: boolean): void {
    if (this.isOwn(cluster)) {
      this.countNew(cluster.size, -1);
      this.largestCreated.retract(cluster);
    } else if (isDissolved && cluster.size > 0) this.parts.set(cluster, undefined);
    if (!cluster.extras.hasConflicts) return;
    for (const identity of cluster.notes.filter(isOpenConflict).map(identityOf)) {
      // What an earlier part found is taken back, and found again if it still stands.
      if (this.earlierFinds.delete(identity) || this.isOwn(cluster)) this.conflictCount--;
      else this.earlierConflicts.add(identity);
    }
  }

  /** Takes note of a cluster as it now is. Each of its origins has been recalled, and has a URI. */
  record(cluster: Mention, stored: Origin[], notes: Note[], newcomers: readonly Span[]): void {
    for (const note of notes) if (isOpenConflict(note)) this.foundConflicts.push({ note, size: cluster.size });
    const origins = stored.some(this.isOwnOrigin) ? stored.filter((origin) => !this.isOwnOrigin(origin)) : stored;
    if (origins.length === 0) return this.recordNew(cluster, newcomers);
    const mentions = [cluster];
    let joined = cluster.size;
    for (const origin of origins) {
      const { mention, uris } = origin;
      mentions.push(
        uris === mention.size
          ? mention
          : { anchor: mention.anchor, size: mention.size, preferredUri: mention.preferredUri, share: uris },
      );
      joined -= origin.uris;
      if (this.parts.size > 0) this.recordPart(cluster, origin);
    }
    const earlier = origins[0]!.mention;
    if (origins.length > 1 || joined > 0) this.merges.add(mentions.concat(loose(newcomers.slice(0, joined))), joined);
    else if (earlier.size === cluster.size && compareSpans(earlier.preferredUri, cluster.preferredUri) !== 0)
      this.preferred.add(mentions);
  }

  /** Comes after the last `record` of a part. `leaversOf` names some URIs of an earlier cluster that are out of use. */
  close(leaversOf: (cluster: Cluster) => string[]): this {
    const scratch = new TextList();
    for (const [before, parts = []] of this.parts) {
      scratch.clear();
      const removed = parts.reduce((left, { uris }) => left - uris, before.size);
      if (before.size === 1) this.removedUris += removed;
      else if (parts.length > 1 || removed > 0)
        this.splits.add(
          [before.outline(scratch), ...parts, ...loose(removed > 0 ? leaversOf(before).map(spanOf) : [])],
          removed,
        );
    }
    this.parts.clear();
    this.conflicts = this.conflicts.filter(({ note }) => this.earlierFinds.has(identityOf(note)));
    for (const found of this.foundConflicts.splice(0)) {
      if (this.earlierConflicts.size > 0 && this.earlierConflicts.has(identityOf(found.note))) continue;
      this.conflicts.push(found);
      this.conflictCount++;
    }
    if (this.earlierConflicts.size > CONFLICTS_REMEMBERED) this.earlierConflicts.clear();
    this.conflicts.sort((a, b) => b.size - a.size);
    return this;
  }

  /** New clusters count as merges here. */
  largestMerges(): Merge[] {
    const merges = [...this.merges.largest(EFFECTS_SHOWN), ...this.largestCreated.largest(EFFECTS_SHOWN)];
    return merges.sort((a, b) => b.size - a.size).slice(0, EFFECTS_SHOWN);
  }

  /** Splits come first, so that a reader can replay the events in order. */
  events(): EventList[] {
    return [this.splits, this.merges, this.preferred];
  }

  /** For when the events of a part are in the feed. */
  clearEvents(): void {
    for (const list of [...this.events(), this.largestCreated]) list.clear(EFFECTS_SHOWN);
    this.smallestWorthKeeping = 2;
    const remembered = this.conflicts.slice(0, Math.max(CONFLICTS_KEPT, CONFLICTS_REMEMBERED - this.earlierFinds.size));
    for (const { note } of remembered) this.earlierFinds.add(identityOf(note));
    this.conflicts.splice(CONFLICTS_KEPT);
  }

  /** The events that end a write. */
  counts(): EventList[] {
    const [created, removed] = [new EventList('created'), new EventList('removed')];
    if (this.created.uris > 0) created.add([], this.created.uris, this.created.clusters);
    if (this.removedUris > 0) removed.add([], this.removedUris);
    return [created, removed];
  }

  private isOwn({ anchor }: Cluster): boolean {
    return this.firstOwnTerm !== undefined && anchor >= this.firstOwnTerm;
  }

  private readonly isOwnOrigin = ({ cluster }: Origin): boolean => this.isOwn(cluster);

  private countNew(size: number, sign: 1 | -1): void {
    this.created.uris += sign * size;
    if (size > 1) this.created.clusters += sign;
  }

  private recordPart({ anchor, size, preferredUri }: Mention, { cluster, uris }: Origin): void {
    if (uris === cluster.size) return void this.parts.delete(cluster);
    const parts = this.parts.get(cluster) ?? [];
    // A copy, since the next cluster's members overwrite these bytes.
    parts.push({
      anchor,
      size,
      preferredUri: spanOf(textOf(preferredUri)),
      uris,
      share: uris === size ? undefined : uris,
    });
    this.parts.set(cluster, parts);
  }

  private recordNew(cluster: Mention, newcomers: readonly Span[]): void {
    const { size } = cluster;
    if (size > 1 && this.firstOwnTerm === undefined) return this.merges.add([cluster, ...loose(newcomers)], size);
    this.countNew(size, 1);
    if (size < this.smallestWorthKeeping) return;
    this.largestCreated.add([cluster, ...loose(newcomers)], size);
    if (this.largestCreated.length % EFFECTS_SHOWN === 0)
      this.smallestWorthKeeping = this.largestCreated.leastAmongLargest(EFFECTS_SHOWN) + 1;
  }
}
