import { IntList } from '../../collections/int-list.js';
import { SparseInts } from '../../collections/sparse-ints.js';
import { Triples } from '../../collections/triples.js';
import { IS_RESOURCE } from '../../identity/traits.js';
import type { Difference } from '../../store/layout/triple-set.js';

import { EvidenceUpdate } from './evidence.js';
import { impliedWithin, reachOf } from './implied.js';
import type { Journal } from './journal.js';
import { updateLabelIndex } from './label-index.js';
import { type History, Placement } from './placement.js';
import { recluster } from './recluster.js';
import { Summariser } from './summarise.js';
import type { Writer } from './view.js';
import { saveNodes } from './intern.js';

/**
 * Removes and adds statements, given as sorted lists, and brings the index up to date. A statement in both lists
 * stays. It gives what really changed, and is called once in a transaction.
 */
export async function applyChange(writer: Writer, wanted: Difference, journal: Journal): Promise<Difference> {
  const asked = { added: wanted.added, removed: wanted.removed.without(wanted.added) };
  const reach = await reachOf(writer, [asked.added, asked.removed]);
  const impliedBefore = await impliedWithin(writer, reach);
  const change = await writer.statements.update(writer.transaction, asked);
  const impliedAfter = await impliedWithin(writer, reach);
  const implied = { added: impliedAfter.without(impliedBefore), removed: impliedBefore.without(impliedAfter) };
  await indexChange(writer, change, implied, journal);
  return change;
}

/** Indexes a change that the statement table already holds. A rebuild gives its own `history`. */
export async function indexChange(
  writer: Writer,
  change: Difference,
  implied: Difference,
  journal: Journal,
  history?: History,
): Promise<void> {
  const { nodes, meanings, transaction } = writer;
  writer.state.statements += change.added.length - change.removed.length;
  await writer.implied.remove(transaction, implied.removed);
  await writer.implied.add(transaction, implied.added);
  await updateLabelIndex(writer, change);

  const { born, died } = await countUses(writer, change);
  const significant = async (side: keyof Difference): Promise<Triples> =>
    meanings.significant(
      implied[side].length > 0 ? new Triples().append(change[side]).append(implied[side]) : change[side],
    );
  const added = await significant('added');
  const repercussions = await new EvidenceUpdate(writer).apply({ added, removed: await significant('removed') });

  const newcomers = new IntList();
  const revived = new SparseInts();
  for (const term of died.values()) repercussions.unsettled.push(nodes.nodeOf(term));
  for (const term of born.values()) {
    (nodes.clusterOf(term) === 0 ? newcomers : repercussions.refreshed).push(nodes.nodeOf(term));
    revived.set(term, 1);
  }

  const { region, dissolved } = await recluster(writer, added, newcomers, repercussions);
  const clusterBefore = (term: number): number =>
    term >= nodes.firstFresh || revived.get(term) ? 0 : nodes.clusterOf(term);
  const past = history ?? { dissolved, clusterBefore, stored: true };

  const placement = await Placement.of(writer, region, past);
  // Side by side, so that a database has names to store while the summaries are made.
  await Promise.all([saveNodes(writer), new Summariser(writer, region, placement, journal).write(past)]);
  journal.close();
}

/** Gives the spellings of stored nodes that came into use, and those that went out of it. */
async function countUses(writer: Writer, { added, removed }: Difference): Promise<{ born: IntList; died: IntList }> {
  const { nodes } = writer;
  const count = async (statements: Triples, amount: 1 | -1, turningPoint: 1 | 0): Promise<IntList> => {
    const turned = new IntList();
    const countEnd = (term: number): void => {
      if (nodes.addUses(term, amount) !== turningPoint || nodes.nodeOf(term) >= nodes.firstFresh) return;
      if (nodes.traitsOf(term) & IS_RESOURCE) turned.push(term);
    };
    await writer.loadEnds(statements);
    statements.forEach((subject, object) => {
      countEnd(subject);
      countEnd(object);
    }, nodes.warmUses);
    return turned;
  };
  // Adding first keeps a term that stays in use from passing through zero.
  return { born: await count(added, 1, 1), died: await count(removed, -1, 0) };
}
