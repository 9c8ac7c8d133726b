import type { Transaction } from '../../store/contract.js';
import type { NameFilter } from '../../store/layout/name-filter.js';
import { NodeTable } from '../../store/layout/node-table.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import type { Counters } from '../state/counters.js';
import type { Policy } from '../state/policy.js';
import { RegistryState } from '../state/registry-state.js';
import { type Intern, intern } from '../terms/index.js';

interface Setting {
  /** The first term that the index does not have yet. */
  firstFresh?: number;
  /** The first term that the write has made, in any of its parts. */
  firstOwn?: number;
  nameFilter?: NameFilter;
}

/**
 * All that a write, or one part of it, may change. It stays in this folder: a step of the pipeline gets `state` to read, and only the one
 * part that it is there to change.
 */
export class Workspace {
  readonly nodes: NodeTable;
  readonly state: RegistryState;
  private readonly mayRecognize: boolean;

  constructor(
    readonly transaction: Transaction,
    readonly counters: Counters,
    policy: Policy,
    { firstFresh = counters.nextTerm, firstOwn = firstFresh, nameFilter }: Setting = {},
  ) {
    // A part seldom has the terms of the parts before it, so reading them all would find little.
    this.mayRecognize = firstOwn - FIRST_TERM >= firstFresh - firstOwn;
    this.nodes = new NodeTable(transaction, firstFresh, nameFilter);
    this.state = new RegistryState(transaction, counters, policy, this.nodes);
  }

  readonly intern: Intern = async (pool) => {
    const { ids, sortedRun, longTextBytes } = await intern(
      this.state,
      pool,
      this.nodes,
      this.transaction,
      this.mayRecognize,
    );
    if (sortedRun) this.counters.sortedRuns.push(sortedRun);
    this.counters.longTextBytes += longTextBytes;
    this.counters.nextTerm = this.state.terms.nextId;
    return ids;
  };

  /** For when all changes are stored: one that has nothing in memory. */
  next(firstOwn?: number, nameFilter = this.nodes.nameFilter): Workspace {
    const next = new Workspace(this.transaction, this.counters, this.state.policy, { firstOwn, nameFilter });
    next.state.clusters.stems = this.state.clusters.stems;
    return next;
  }
}
