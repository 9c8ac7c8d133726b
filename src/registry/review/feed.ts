import { sortedDistinct } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { termOfId } from '../../identity/ids.js';
import type { Row } from '../../store/contract.js';
import { scanAll } from '../../store/scan-all.js';
import { pageSize } from '../cursors.js';
import type { View, Writer } from '../index/view.js';
import { mustResolve } from '../lookup/resolve.js';
import type { Change, ChangeEvent, ClusterRef, ResolveOptions } from '../types.js';

const CHANGES_PER_ROW = 200;

/** A row of `changes`, keyed by the number of its last event. */
interface ChangeRow {
  at: string;
  cause: string;
  events: ChangeEvent[];
}

export interface ChangeOptions {
  /** The `cursor` of the last change seen. */
  since?: string;
  limit?: number;
}

export interface ChangePage {
  changes: Change[];
  /** What to pass as `since` next time. */
  next: string;
  /** The cursor of the latest change of all. */
  latest: string;
}

function clustersIn(event: ChangeEvent): ClusterRef[] {
  if (!('id' in event)) return [];
  return [event, ...(event.type === 'split' ? event.into : event.type === 'merge' ? event.from : [])];
}

export async function appendToFeed(writer: Writer, cause: string, events: ChangeEvent[]): Promise<void> {
  const { state, transaction } = writer;
  const at = new Date().toISOString();
  const history = new Triples();
  events.forEach((event, i) => {
    for (const { id } of clustersIn(event)) history.push(termOfId(id)!, state.lastChange + 1 + i, 0);
  });
  const rows = Array.from(inSlices(events, CHANGES_PER_ROW), (slice): Row<'changes'> => {
    const row: ChangeRow = { at, cause, events: slice };
    return [(state.lastChange += slice.length), JSON.stringify(row)];
  });
  await transaction.put('changes', rows);
  await writer.history.add(transaction, history.sort());
}

function changesIn([last, text]: Row<'changes'>): Change[] {
  const { at, cause, events } = JSON.parse(text) as ChangeRow;
  return events.map((event, i) => ({ cursor: String(last - events.length + 1 + i), at, cause, ...event }));
}

export async function listChanges(view: View, { since = '0', limit }: ChangeOptions = {}): Promise<ChangePage> {
  const size = pageSize(limit, 1000);
  const { lastChange } = view.state;
  const after = Number(since);
  if (!/^\d+$/.test(since) || after > lastChange) {
    throw new ReferentError(
      'invalid-argument',
      `That is not a cursor of this feed, which runs from 0 to ${lastChange}.`,
    );
  }
  const changes: Change[] = [];
  for await (const rows of scanAll(view.tables, 'changes', after + 1)) {
    for (const row of rows) {
      if (changes.length < size) changes.push(...changesIn(row).filter(({ cursor }) => Number(cursor) > after));
    }
    if (changes.length >= size) break;
  }
  changes.splice(size);
  return { changes, next: changes.at(-1)?.cursor ?? String(after), latest: String(lastChange) };
}

/** In a cluster of several pages, it covers the cluster's own id and those of its first page of members. */
export async function history(
  view: View,
  uri: string,
  options: ResolveOptions & { limit?: number } = {},
): Promise<Change[]> {
  const { place } = await mustResolve(view, uri, options);
  if (!place) return [];
  const entries = await view.history.startingWith(
    sortedDistinct([place.node, place.cluster.anchor, ...place.cluster.nodes]),
  );
  const changes: Change[] = [];
  for (const number of sortedDistinct(entries.column(1)).slice(-pageSize(options.limit, 20)).reverse()) {
    const [row] = await view.tables.scan('changes', number, 1);
    changes.push(changesIn(row!).find(({ cursor }) => cursor === String(number))!);
  }
  return changes;
}
