import { joined, type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import {
  countUses,
  decideClusters,
  impliedWithin,
  outlivedRepairs,
  Placement,
  reachOf,
  recluster,
  updateRecords,
  weighEvidence,
} from '../clustering/index.js';
import { type ClusterChanges, Moves } from '../feed/index.js';
import { QueueUpdate } from '../queue/queue-index.js';
import { saveNodes, updateLabelIndex } from '../terms/index.js';
import { saveClusters } from './save-clusters.js';
import type { Workspace } from './workspace.js';

/** What a write really added and removed: statements that somebody made, and those that follow from them. */
export interface StoredChange {
  stated: Difference;
  implied: Difference;
}

/**
 * Removes stored statements and adds others, given as sorted lists. A statement in both lists is left alone. The
 * repairs that lose their grounds go too, or else are only added to `doubted`.
 */
export async function storeStatements(
  workspace: Workspace,
  wanted: Difference,
  doubted?: Tuples,
): Promise<StoredChange> {
  const change = await storeExactly(workspace, {
    added: wanted.added.without(wanted.removed),
    removed: wanted.removed.without(wanted.added),
  });
  const repairs = (await outlivedRepairs(workspace.state, change.implied)).without(wanted.added);
  doubted?.append(repairs);
  if (doubted || repairs.length === 0) return change;
  const more = await storeExactly(workspace, { added: new Tuples(), removed: repairs });
  return { stated: inSequence(change.stated, more.stated), implied: inSequence(change.implied, more.implied) };
}

/** Takes sorted lists with no row in common, and withdraws nothing else. */
export async function storeExactly(
  { state, transaction, intern }: Workspace,
  asked: Difference,
): Promise<StoredChange> {
  const reach = await reachOf(state, [asked.added, asked.removed]);
  const before = await impliedWithin(state, reach, intern);
  const stated = await state.statements.update(transaction, asked);
  const after = await impliedWithin(state, reach, intern);
  return { stated, implied: { added: after.without(before), removed: before.without(after) } };
}

const inSequence = (first: Difference, second: Difference): Difference => ({
  added: first.added.without(second.removed).copy().append(second.added.without(first.removed)).sort(),
  removed: first.removed.without(second.added).copy().append(second.removed.without(first.added)).sort(),
});

/**
 * Brings the index up to date with a change that the statement table already holds. It runs once in a workspace, tells
 * `changes` what became of the clusters, and gives the moves.
 */
export async function indexChange(
  workspace: Workspace,
  { stated, implied }: StoredChange,
  changes: ClusterChanges,
): Promise<ReadonlyTuples> {
  const { state, nodes, counters, transaction } = workspace;
  counters.statements += stated.added.length - stated.removed.length;
  counters.contexts += state.statements.contextGrowth;
  await state.implied.update(transaction, implied);
  await updateLabelIndex(state, stated, transaction);

  const change = { added: joined(stated.added, implied.added), removed: joined(stated.removed, implied.removed) };
  const usage = await countUses(change, nodes);
  const significant = {
    added: await state.meanings.significant(change.added),
    removed: await state.meanings.significant(change.removed),
  };
  const repercussions = await weighEvidence(state, significant, nodes);
  const redescribed = await updateRecords(state, stated, nodes);
  const { region, replaced } = await recluster(state, significant.added, usage, repercussions, redescribed);
  const placement = await Placement.of(state, region, replaced, nodes);
  const drafts = decideClusters(state, region, placement);
  const moves = new Moves(state, placement, usage.born);
  const queue = new QueueUpdate();

  // Side by side, so that the database has names to store while the clusters are drafted.
  await Promise.all([
    saveClusters(workspace, placement, drafts, moves, queue, changes),
    saveNodes(state, nodes, transaction),
  ]);
  await queue.save(state, stated, counters, transaction);
  return moves.list();
}
