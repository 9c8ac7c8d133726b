import { PAGE_SIZE } from '../../collections/sparse-ints.js';
import { Tuples } from '../../collections/tuples.js';
import type { Transaction } from '../../store/contract.js';
import { NameFilter } from '../../store/layout/name-filter.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { type AnyTable, INDEX_TABLES } from '../../store/tables.js';
import { impliedWithin, reachOf } from '../clustering/index.js';
import { ClusterChanges } from '../feed/index.js';
import { type Counters, emptyState, emptyTotals } from '../state/counters.js';
import type { MemoryBudget } from '../state/memory.js';
import { statementsPerPart } from '../state/part-size.js';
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

async function clearIndex({ transaction, before, spared }: Rebuilding): Promise<Counters> {
  for (const table of INDEX_TABLES) if (!spared?.includes(table)) await transaction.clear(table);
  // An upgraded registry may lack a counter that is new.
  return { ...emptyState(), ...structuredClone(before.counters), ...emptyTotals() };
}

async function renameUpTo({ state, nodes, transaction }: Workspace, end: number): Promise<void> {
  await rename(state, nodes, end);
  await listSpellings(state, transaction, nodes.firstFresh, end);
}

async function rebuildAtOnce(rebuilding: Rebuilding): Promise<Workspace> {
  const { transaction, before, policy } = rebuilding;
  const setting = { firstFresh: FIRST_TERM, nameFilter: before.nodes.nameFilter };
  const workspace = new Workspace(transaction, await clearIndex(rebuilding), policy, setting);
  const { state, intern } = workspace;
  await renameUpTo(workspace, state.terms.nextId);
  const added = await state.statements.rebuild(transaction);
  const implied = await impliedWithin(state, await reachOf(state, [added]), intern);
  const removed = new Tuples();
  await index(workspace, { stated: { added, removed }, implied: { added: implied, removed } });
  return workspace.next();
}

/** Takes all the statements out, names the terms range by range, and puts the statements back as a run of small writes. */
async function rebuildInParts(rebuilding: Rebuilding, perPart: number): Promise<Workspace> {
  const { transaction, before, policy, budget } = rebuilding;
  const { counters } = before;
  const order = new ClusterOrder(counters.statements, perPart);
  try {
    await order.addAll(before, before.statements.bySubject.between());
    await transaction.clear('subjects');
    const restarted = await clearIndex(rebuilding);
    const nameFilter = before.nodes.nameFilter ?? (await NameFilter.of(transaction, 0, counters.nextTerm, budget.room));
    const termsPerPart = Math.ceil(perPart / PAGE_SIZE) * PAGE_SIZE;
    for (let firstFresh = FIRST_TERM; firstFresh < counters.nextTerm; firstFresh += termsPerPart) {
      const range = new Workspace(transaction, restarted, policy, { firstFresh, nameFilter });
      await renameUpTo(range, Math.min(firstFresh + termsPerPart, counters.nextTerm));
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
export function rebuild(rebuilding: Rebuilding): Promise<Workspace> {
  const [{ counters }, { room }] = [rebuilding.before, rebuilding.budget];
  // A term without a statement costs less than a statement does.
  const size = Math.max(counters.statements, (counters.nextTerm - FIRST_TERM) / 2);
  return size <= statementsPerPart(room, emptyState(), { statements: size })
    ? rebuildAtOnce(rebuilding)
    : rebuildInParts(rebuilding, statementsPerPart(room, counters, { statements: size }));
}
