import { DisjointSets } from '../../collections/disjoint-sets.js';
import { Spill } from '../../collections/spill.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { HeldNote, Note, RivalNote } from '../../identity/notes.js';
import { unlessDamaged } from '../../store/damage.js';
import type { RegistryState } from '../state/registry-state.js';

/** More piles than parts, so that a part can end where a pile does. */
const PILES_PER_PART = 8;

/** Other links or a kind hold it. Weak links would join far too much. */
const mayBeReleased = (note: Note): note is RivalNote | HeldNote =>
  note.type === 'rival' || (note.type === 'held' && ['document-link', 'ambiguous-end'].includes(note.reason));

/** Joins the clusters that have a held link between them. Of two parts, the first might release what the second removes. */
async function joinTangles(state: RegistryState, tangles: DisjointSets): Promise<void> {
  const { clusters, nodes } = state;
  for await (const some of clusters.all()) {
    const rivals = (await clusters.addNotes(some)).flatMap(({ key, notes }) =>
      notes.flatMap((note) => (mayBeReleased(note) ? { key, node: note.other } : [])),
    );
    await nodes.load(rivals.map(({ node }) => node));
    for (const { key, node } of rivals) tangles.join(key, nodes.clusterOf(node));
    state.trim();
  }
}

/** Stored statements, set aside in the order of their subjects' clusters, so that few tangles are in two parts. */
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
    const tangles = new DisjointSets(counters.nextKey);
    // Any order gives the same clusters, so an index that cannot be read is no reason to stop.
    await unlessDamaged(joinTangles(state, tangles));
    for await (const batch of batches) {
      const isKnown = await unlessDamaged(nodes.loadNodes(batch.column(0)));
      batch.forEach((subject, object, context) => {
        const key = isKnown ? nodes.clusterOf(subject) : 0;
        const share = tangles.rootOf(key) / counters.nextKey;
        this.spill.addTuple(Math.min(Math.floor(share * this.pileCount), this.pileCount - 1), subject, object, context);
      });
      state.trim();
    }
  }

  async *parts(): AsyncGenerator<Tuples> {
    const { spill, perPart } = this;
    let part = new Tuples();
    const take = (): Tuples => ([part, (part = new Tuples())] as const)[0];
    for (let pile = 0; pile < this.pileCount; pile++) {
      if (part.length > 0 && part.length + spill.recordCount(pile) > perPart) yield take();
      for await (const block of spill.tuples(pile))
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
