import { Spill } from '../../collections/spill.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { isDamage } from '../../store/damage.js';
import type { RegistryState } from '../state/registry-state.js';

/** More piles than parts, so that a part can end where a pile does. */
const PILES_PER_PART = 8;

/** Stored statements, set aside in the order of their subjects' clusters, so that few clusters are in two parts. */
export class ClusterOrder {
  private readonly spill: Spill;
  private readonly pileCount: number;

  constructor(
    /** About how many statements there will be. */
    total: number,
    private readonly perPart: number,
  ) {
    this.pileCount = Math.max(1, Math.ceil(total / perPart)) * PILES_PER_PART;
    this.spill = new Spill(this.pileCount);
  }

  /** `state` is trimmed as it goes, so it must hold no change that is not stored. */
  async addAll(state: RegistryState, batches: AsyncIterable<ReadonlyTuples>): Promise<void> {
    const { nodes, counters } = state;
    for await (const batch of batches) {
      // The order only saves time, so an index that cannot be read is no reason to stop.
      const isKnown = await nodes.loadNodes(batch.column(0)).then(
        () => true,
        (error: unknown) => (isDamage(error) ? false : Promise.reject(error)),
      );
      batch.forEach((subject, object, context) => {
        const share = isKnown ? nodes.clusterOf(subject) / counters.nextKey : 0;
        this.spill.addTuple(Math.min(Math.floor(share * this.pileCount), this.pileCount - 1), subject, object, context);
      });
      state.trim();
    }
  }

  *parts(): Generator<Tuples> {
    const { spill, perPart } = this;
    let part = new Tuples();
    const take = (): Tuples => ([part, (part = new Tuples())] as const)[0];
    for (let pile = 0; pile < this.pileCount; pile++) {
      if (part.length > 0 && part.length + spill.tupleCount(pile) > perPart) yield take();
      for (const block of spill.tuples(pile))
        for (const slice of block.slices(perPart)) {
          if (part.length + slice.length > perPart) yield take();
          part.append(slice);
        }
    }
    if (part.length > 0) yield part;
  }

  close(): void {
    this.spill.close();
  }
}
