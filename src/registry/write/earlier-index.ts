import { DisjointSets } from '../../collections/disjoint-sets.js';
import { Spill } from '../../collections/spill.js';
import { Tuples } from '../../collections/tuples.js';
import { IS_RESOURCE, IS_URI } from '../../identity/traits.js';
import type { Transaction } from '../../store/contract.js';
import { CLUSTER_TABLES } from '../../store/layout/cluster-table.js';
import { scanAll } from '../../store/scan-all.js';
import type { RegistryState } from '../state/registry-state.js';

const NO_TERM = Tuples.of(new Int32Array(3));
const [BEFORE, PASSAGES] = [0, 1];

/**
 * Where each term was before a rebuild, for the feed to compare. The rows of the earlier clusters stay in their tables
 * meanwhile. An upgrade reads an earlier release's index with this, so it must not interpret traits or notes.
 */
export class EarlierIndex {
  private readonly spill = new Spill(2);

  /** `endOfKeys` is above the key of every earlier row. */
  constructor(private readonly endOfKeys: number) {}

  /** It throws if the index is damaged. */
  async read(state: RegistryState): Promise<void> {
    const { nodes, tables } = state;
    for (const table of CLUSTER_TABLES) for await (const rows of scanAll(tables, table)) void rows;
    for await (const terms of state.allNodes())
      for (const term of terms) if (nodes.usesOf(term) > 0) this.spill.addTuple(BEFORE, term, nodes.clusterOf(term), 0);
  }

  /**
   * (key now, key before, term) for each spelling that has or had a cluster, with the key 0 where it has none, and the
   * term 0 for a blank node. They come in sorted lists of about `size`, and no cluster of either kind is in two lists.
   */
  async *passages(state: RegistryState, size: number): AsyncGenerator<Tuples> {
    const overlapping = new DisjointSets(state.counters.nextKey);
    await this.trace(state, (now, before, term) => {
      this.spill.addTuple(PASSAGES, now, before, term);
      overlapping.join(now || before, before || now);
    });
    const count = Math.ceil(this.spill.recordCount(PASSAGES) / size);
    const lists = new Spill(count);
    try {
      // A root is the least key of its set, and neighbouring keys share pages of the database.
      const listOf = (root: number): number =>
        root < this.endOfKeys ? Math.floor((root / this.endOfKeys) * count) : root % count;
      for await (const block of this.spill.tuples(PASSAGES))
        block.forEach((now, before, term) =>
          lists.addTuple(listOf(overlapping.rootOf(now || before)), now, before, term),
        );
      for (let list = 0; list < count; list++) yield (await lists.allTuples(list)).sort();
    } finally {
      lists.close();
    }
  }

  async deleteRows(transaction: Transaction): Promise<void> {
    for (const table of CLUSTER_TABLES) {
      for await (const rows of scanAll(transaction, table)) {
        const keys = rows.map(([key]) => key).filter((key) => key < this.endOfKeys);
        if (keys.length > 0) await transaction.delete(table, keys);
        if (keys.length < rows.length) break;
      }
    }
  }

  close(): void {
    this.spill.close();
  }

  private async trace(state: RegistryState, visit: (now: number, before: number, term: number) => void): Promise<void> {
    const { nodes } = state;
    const blocks = this.spill.tuples(BEFORE);
    let [earlier, row] = [new Tuples(), 0];
    for await (const terms of state.allNodes()) {
      for (const term of terms) {
        while (row === earlier.length) [earlier, row] = [(await blocks.next()).value ?? NO_TERM, 0];
        const before = earlier.at(row, 0) === term ? earlier.at(row++, 1) : 0;
        const now = nodes.usesOf(term) > 0 ? nodes.clusterOf(term) : 0;
        const traits = nodes.traitsOf(term);
        if ((now || before) && traits & IS_RESOURCE) visit(now, before, traits & IS_URI ? term : 0);
      }
    }
  }
}
