import { IntList } from '../../collections/int-list.js';
import { type Span, textOf } from '../../collections/spans.js';
import { Tuples } from '../../collections/tuples.js';
import { idOfTerm } from '../../identity/ids.js';
import { decodeEvent, encodeEvent, type Mention } from '../../store/layout/feed-rows.js';
import type { ChangeEvent, ClusterRef } from '../types.js';
import { compareText } from '../../collections/maps.js';

const largestFirst = (a: ClusterRef, b: ClusterRef): number => b.size - a.size || compareText(a.preferred, b.preferred);

export function presentEvent(encoded: Span): ChangeEvent {
  const { type, mentions, uris, clusters } = decodeEvent(encoded);
  const named = mentions
    .filter(({ anchor }) => anchor === 0)
    .map(({ preferredUri }) => textOf(preferredUri))
    .sort(compareText);
  const mentioned = mentions
    .filter(({ anchor }) => anchor !== 0)
    .map(({ anchor, preferredUri, size, share }) => ({
      id: idOfTerm(anchor),
      preferred: textOf(preferredUri),
      size,
      ...(share ? { share } : {}),
    }));
  const cluster = mentioned.shift()!;
  switch (type) {
    case 'merge':
      return {
        type,
        ...cluster,
        from: mentioned.sort(largestFirst),
        joined: uris,
        ...(named.length > 0 && { joinedUris: named }),
      };
    case 'split':
      return {
        type,
        ...cluster,
        into: mentioned.sort(largestFirst),
        removed: uris,
        ...(named.length > 0 && { removedUris: named }),
      };
    case 'preferred':
      return { type, ...cluster, previous: mentioned[0]!.preferred };
    case 'created':
      return { type, clusters, uris };
    case 'removed':
      return { type, uris };
    case 'rebuilt':
      return { type };
  }
}

/** Events of one type, encoded as they happen, since one write can have millions. */
export class EventList<Event extends Extract<ChangeEvent, ClusterRef> = Extract<ChangeEvent, ClusterRef>> {
  events: Span[] = [];
  /** (anchor, place in `events`, 0) for each cluster that an event mentions. */
  anchors = new Tuples();
  private sizes = new IntList();
  /** What is kept of the events that were cleared away. */
  private cleared = { count: 0, largest: [] as Event[] };

  constructor(private readonly type: ChangeEvent['type']) {}

  get length(): number {
    return this.events.length;
  }

  get total(): number {
    return this.cleared.count + this.length;
  }

  /** The event's own cluster is mentioned first. */
  add(mentions: Mention[], uris = 0, clusters = 0): void {
    for (const { anchor } of mentions) if (anchor !== 0) this.anchors.push(anchor, this.length, 0);
    this.sizes.push(mentions[0]?.size ?? 0);
    this.events.push(encodeEvent({ type: this.type, mentions, uris, clusters }));
  }

  leastAmongLargest(count: number): number {
    return this.sizes.values().toSorted().at(-count) ?? 0;
  }

  /** Those with the largest clusters, largest first. */
  largest(count: number): Event[] {
    const sizes = this.sizes.values();
    const least = this.leastAmongLargest(count);
    const places: number[] = [];
    sizes.forEach((size, place) => size >= least && places.push(place));
    const shown = places.sort((a, b) => sizes[b]! - sizes[a]!).slice(0, count);
    const presented = shown.map((place) => presentEvent(this.events[place]!) as Event);
    return [...this.cleared.largest, ...presented].sort((a, b) => b.size - a.size).slice(0, count);
  }

  /** Lets go of the events, but for their number and the largest few. */
  clear(kept: number): void {
    this.cleared = { count: this.total, largest: this.largest(kept) };
    [this.events, this.anchors, this.sizes] = [[], new Tuples(), new IntList()];
  }

  /** Takes back a cleared event, whose cluster is no more. */
  retract({ anchor, size }: Pick<Mention, 'anchor' | 'size'>): void {
    const { cleared } = this;
    if (size < (cleared.largest.at(-1)?.size ?? Infinity)) return;
    const id = idOfTerm(anchor);
    cleared.largest = cleared.largest.filter((event) => event.id !== id);
  }
}
