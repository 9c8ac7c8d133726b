import { ClusterWriter } from '../../store/layout/cluster-writer.js';
import { fitsOnePage, onOnePage, onPages } from '../../store/layout/members.js';
import { censusOfDraft, type Draft, type Placement } from '../clustering/index.js';
import type { ClusterChanges, Moves } from '../feed/index.js';
import type { QueueUpdate } from '../queue/queue-index.js';
import { countCluster } from '../state/counters.js';
import type { Workspace } from './workspace.js';

/** Stores the drafts in place of the clusters that they come from, and tells `changes` how the two differ. */
export async function saveClusters(
  { state, counters, transaction }: Workspace,
  placement: Placement,
  drafts: Iterable<Draft>,
  moves: Moves,
  queue: QueueUpdate,
  changes: ClusterChanges,
): Promise<void> {
  const rows = new ClusterWriter(transaction, state.clusters, placement.nextKey);
  for (const { cluster, mayBeSplit, keepsKey, keepsPages } of placement.replaced()) {
    changes.recall(cluster, mayBeSplit);
    countCluster(counters, cluster.size, cluster.notes, -1);
    queue.forget(cluster.notes);
    rows.remove(cluster, keepsKey, keepsPages);
  }
  for (const draft of drafts) {
    const { key, anchor, kind, rank, preferredUri, notes, origins } = draft;
    if (moves.note(key, preferredUri, origins, draft.base) && draft.base!.extras.pages)
      await moves.keepMembers(draft.base!);
    const members = fitsOnePage(draft) ? onOnePage(draft) : await onPages(draft, state.clusters, rows);
    if (members.pages || draft.base?.extras.pages)
      rows.putCensus(key, members.pages && (await censusOfDraft(state, draft)));
    const outline = { anchor, kind, size: members.size, rank, preferredUri };
    rows.put(key, outline, members, draft);
    countCluster(counters, members.size, notes, 1);
    queue.record(key, members.size, notes);
    changes.record(outline, origins, notes, draft.newcomers);
    if (rows.isFull) await rows.flush(key);
  }
  await rows.flush();
  counters.nextKey = rows.nextKey;
  changes.close((cluster) => placement.leaversOf(cluster));
}
