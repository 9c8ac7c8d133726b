import { Triples } from '../../collections/triples.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';

import { indexChange } from './apply-change.js';
import type { Cluster } from './cluster-record.js';
import { impliedWithin, reachOf } from './implied.js';
import type { Journal } from './journal.js';
import { Meanings } from './meanings.js';
import { NodeTable } from './node-table.js';
import type { History } from './placement.js';
import { emptyTotals } from './state.js';
import type { View, Writer } from './view.js';
import { renameAll } from './intern.js';

const IDENTITY_TABLES = ['nodes', 'names', 'clusters', 'members', 'guards', 'conflicts', 'implied', 'words'] as const;

/** For a rebuild that cannot trust the stored clusters. */
export const NO_HISTORY: History = { dissolved: new Map(), clusterBefore: () => 0, stored: false };

/** The clusters as they stand, for the feed to compare a rebuild with. */
export async function readHistory(view: View): Promise<History> {
  const { nodes } = view;
  const dissolved = new Map<number, Cluster>();
  for await (const clusters of view.clusters.all()) {
    for (const cluster of await view.clusters.addNotes(clusters)) dissolved.set(cluster.key, cluster);
  }
  const clusters = new Int32Array(view.terms.nextId);
  for (const terms of view.allTerms()) {
    await nodes.loadNodes(terms);
    for (const term of terms) if (nodes.usesOf(term) > 0) clusters[term] = nodes.clusterOf(term);
  }
  return { dissolved, clusterBefore: (term) => clusters[term] ?? 0, stored: false };
}

/** Makes the whole index anew from the terms, the statements by subject and the writer's settings. */
export async function rebuild(writer: Writer, journal: Journal, history: History): Promise<void> {
  const { transaction } = writer;
  for (const table of IDENTITY_TABLES) await transaction.clear(table);
  Object.assign(writer.state, emptyTotals());
  writer.nodes = new NodeTable(transaction, FIRST_TERM);
  writer.meanings = new Meanings(writer);
  await renameAll(writer);
  const added = await writer.statements.rebuild(transaction);
  const implied = await impliedWithin(writer, await reachOf(writer, [added]));
  const removed = new Triples();
  await indexChange(writer, { added, removed }, { added: implied, removed }, journal, history);
}
