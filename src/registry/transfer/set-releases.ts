import { pushTo } from '../../collections/maps.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import { parseSlots, valueOf } from '../../formats/sssom/slots.js';
import type { RegistryState } from '../state/registry-state.js';
import { setIdsOf } from './restated.js';

/** What an import has read. */
export interface Read {
  /** The mapping sets of each source, as text. */
  sets: { source: string; set: string }[];
  /** Its statements, of which only the subjects and objects count. A new term may be given as 0. */
  statements(): Iterable<ReadonlyTuples> | AsyncIterable<ReadonlyTuples>;
}

function pairsOf(statements: ReadonlyTuples): Tuples {
  const pairs = new Tuples(statements.length);
  statements.forEach((subject, object) => pairs.push(subject, object, 0));
  return pairs.sort();
}

/** Finds the stored sources that may hold an earlier release of a mapping set that an import has read. */
export class SetReleases {
  private readonly idsOfSource = new Map<string, Set<string>>();
  private sourcesOfId: Map<string, string[]> | undefined;

  constructor(
    private readonly state: RegistryState,
    private readonly read: Read,
    /** The term of each stored source. */
    private readonly stored: Map<string, number>,
  ) {
    for (const { source, set } of read.sets) {
      const id = valueOf(parseSlots(set), 'mapping_set_id');
      // Every registry's exports have the same ids.
      if (id && !id.startsWith(NAMESPACES.referent))
        this.idsOfSource.set(source, (this.idsOfSource.get(source) ?? new Set()).add(id));
    }
  }

  /** The stored sources that have a `mapping_set_id` of this source that was read. */
  async sharingAnId(source: string): Promise<string[]> {
    const ids = this.idsOfSource.get(source);
    if (!ids) return [];
    if (!this.sourcesOfId) {
      this.sourcesOfId = new Map();
      for (const name of this.stored.keys())
        for (const id of new Set((await this.setIdsIn(name)).values())) pushTo(this.sourcesOfId, id, name);
    }
    return [...ids].flatMap((id) => this.sourcesOfId!.get(id) ?? []);
  }

  /** Whether the import has at least half of the pairs that this stored source maps. */
  async isHalfRestated(source: string): Promise<boolean> {
    const earlier = pairsOf(await this.state.statements.inContexts([...(await this.setIdsIn(source)).keys()]));
    const related = new Tuples();
    for await (const some of this.read.statements())
      related.append(some.filter((subject) => earlier.startingWith(subject).length > 0));
    return earlier.without(pairsOf(related)).length * 2 <= earlier.length;
  }

  private async setIdsIn(source: string): Promise<Map<number, string>> {
    return setIdsOf(this.state, await this.state.statements.contextsWith('source', this.stored.get(source)!));
  }
}
