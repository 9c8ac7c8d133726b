import { IntList } from '../../collections/int-list.js';
import { Tuples } from '../../collections/tuples.js';
import type { Transaction } from '../../store/contract.js';
import { NameFilter } from '../../store/layout/name-filter.js';
import { excessOf, FIRST_TERM } from '../../store/layout/term-pages.js';
import { scanAll } from '../../store/scan-all.js';
import { type AnyTable, INDEX_TABLES } from '../../store/tables.js';
import { impliedWithin, reachOf } from '../clustering/index.js';
import { ClusterChanges } from '../feed/index.js';
import { type Counters, emptyState, emptyTotals } from '../state/counters.js';
import type { MemoryBudget } from '../state/memory.js';
import { endsOfTermRanges, statementsPerPart, storedLoad } from '../state/part-size.js';
import type { Policy } from '../state/policy.js';
import type { RegistryState } from '../state/registry-state.js';
import { listSpellings, rename, saveNodes } from '../terms/index.js';
import { ClusterOrder } from './cluster-order.js';
import { indexChange, storeExactly, type StoredChange } from './pipeline.js';
import { Workspace } from './workspace.js';

interface Rebuilding {
  transaction: Transaction;
  /** A state with the same data, whose index may be damaged or outdated. */
  before: RegistryState;
  policy: Policy;
  budget: MemoryBudget;
  /** Tables of clusters that keep their old rows beside the new ones, whose keys are all higher. */
  spared?: readonly AnyTable[];
}

/** To the feed, every cluster of a rebuild is the write's own, and none is an event. */
const index = (workspace: Workspace, change: StoredChange): Promise<unknown> =>
  indexChange(workspace, change, new ClusterChanges(FIRST_TERM));

async function clearIndex({ transaction, spared }: Rebuilding): Promise<void> {
  for (const table of INDEX_TABLES) if (!spared?.includes(table)) await transaction.clear(table);
}

async function renameUpTo({ state, nodes, transaction }: Workspace, end: number): Promise<void> {
  await rename(state, nodes, end);
  await listSpellings(state, transaction, nodes.firstFresh, end);
}

async function rebuildAtOnce(rebuilding: Rebuilding, restarted: Counters): Promise<Workspace> {
  const { transaction, before, policy } = rebuilding;
  const setting = { firstFresh: FIRST_TERM, nameFilter: before.nodes.nameFilter };
  await clearIndex(rebuilding);
  const workspace = new Workspace(transaction, restarted, policy, setting);
  const { state, intern } = workspace;
  await renameUpTo(workspace, state.terms.nextId);
  const added = await state.statements.rebuild(transaction);
  const implied = await impliedWithin(state, await reachOf(state, [added]), intern);
  const removed = new Tuples();
  await index(workspace, { stated: { added, removed }, implied: { added: implied, removed } });
  return workspace.next();
}

/** Takes all the statements out, names the terms range by range, and puts the statements back as a run of small writes. */
async function rebuildInParts(
  rebuilding: Rebuilding,
  restarted: Counters,
  perPart: number,
  rangeEnds: number[],
): Promise<Workspace> {
  const { transaction, before, policy, budget } = rebuilding;
  const { counters } = before;
  const order = new ClusterOrder(counters.statements, perPart);
  try {
    await order.addAll(before, before.statements.bySubject.between());
    await transaction.clear('subjects');
    await clearIndex(rebuilding);
    const nameFilter = before.nodes.nameFilter ?? (await NameFilter.of(transaction, 0, counters.nextTerm, budget.room));
    for (const [at, end] of rangeEnds.entries()) {
      const firstFresh = rangeEnds[at - 1] ?? FIRST_TERM;
      const range = new Workspace(transaction, restarted, policy, { firstFresh, nameFilter });
      await renameUpTo(range, end);
      await saveNodes(range.state, range.nodes, transaction);
      budget.reclaim();
    }
    let workspace = new Workspace(transaction, restarted, policy, { nameFilter });
    for await (const part of order.parts()) {
      await index(workspace, await storeExactly(workspace, { added: part.sort(), removed: new Tuples() }));
      workspace = workspace.next();
      budget.reclaim();
    }
    return workspace;
  } finally {
    order.close();
  }
}

/** Makes the whole index anew from the terms and the statements by subject. It gives a workspace to go on with. */
export async function rebuild(rebuilding: Rebuilding): Promise<Workspace> {
  const { transaction, before, budget } = rebuilding;
  const pageBytes = new IntList();
  for await (const rows of scanAll(transaction, 'terms')) for (const [, row] of rows) pageBytes.push(row.length);
  const longTextBytes = pageBytes.values().reduce((sum, bytes) => sum + excessOf(bytes), 0);
  // An upgraded registry may lack a counter that is new.
  const counters = { ...emptyState(), ...structuredClone(before.counters), longTextBytes };
  const restarted = { ...counters, ...emptyTotals(), longTextBytes };
  const load = storedLoad(counters, counters.statements);
  // A term without a statement costs less than a statement does.
  const size = Math.max(counters.statements, (counters.nextTerm - FIRST_TERM) / 2);
  if (size <= statementsPerPart(budget.room, emptyState(), { ...load, statements: size, textBytes: longTextBytes }))
    return rebuildAtOnce(rebuilding, restarted);
  const rangeEnds = endsOfTermRanges(budget.room, pageBytes.values(), counters.nextTerm);
  return rebuildInParts(rebuilding, restarted, statementsPerPart(budget.room, counters, load), rangeEnds);
}
