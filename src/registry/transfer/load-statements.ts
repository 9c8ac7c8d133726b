import { Spill } from '../../collections/spill.js';
import { SparseBits } from '../../collections/sparse-bits.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { Stop } from '../../threads/pace.js';
import { statementsPerPart, storedLoad } from '../state/part-size.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Staging } from '../terms/index.js';
import { removeStored } from '../write/remove-stored.js';
import type { Write } from '../write/write.js';
import { countHeld, countLinks, countSchemaLinks } from './count-links.js';
import { ImportParts, storedEnds } from './import-parts.js';
import { importedContexts } from './replace.js';
import { countChanges, restatedBy } from './restated.js';
import type { Read } from './set-releases.js';
import { Unlinked } from './unlinked-notices.js';

/** Gives the sources that the import takes the place of. It is asked once, before any statement changes. */
export type Replaced = (read: Read) => Promise<string[] | undefined>;

/** The statements that a part has read, without repeats, and its `schema:sameAs` statements, with them. */
type Applied = [read: ReadonlyTuples, schemaLinks: ReadonlyTuples];

/** Applies what an import has staged, and counts it. */
export class Loader {
  readonly counts = { added: 0, links: 0, held: 0, removed: 0 };
  readonly unlinked = new Unlinked();

  constructor(private readonly writing: Write) {}

  /** Whether these sources hold more than one part can remove, however little takes their place. */
  async areTooLarge(sources: string[]): Promise<boolean> {
    const { state, budget } = this.writing;
    const fit = (statements: number): boolean =>
      statements <= statementsPerPart(budget.room, state.counters, storedLoad(state.counters, statements));
    if (fit(state.counters.statements)) return false;
    return !fit(await state.statements.totalIn(await importedContexts(state, [...new Set(sources)])));
  }

  async loadAtOnce(staging: Staging, replaced: Replaced): Promise<void> {
    const { writing } = this;
    const { sets } = staging;
    const read = await writing.number(staging);
    const sources = await replaced({ sets, statements: () => [read] });
    const contexts = sources && (await importedContexts(writing.state, sources));
    await this.countOutcome(await this.apply(read, contexts && (await writing.state.statements.inContexts(contexts))));
  }

  /** A part replaces what the sources said of its own subjects. What they said of others goes at the end. */
  async loadInParts(staging: Staging, replaced: Replaced, signal: Stop | undefined): Promise<void> {
    const { writing } = this;
    const sources = await replaced({ sets: staging.sets, statements: () => storedEnds(writing.state, staging) });
    const contexts = new Set(sources && (await importedContexts(writing.state, sources)));
    const endOfStored = writing.state.counters.nextTerm;
    const subjects = new SparseBits();
    const parts = await ImportParts.of(staging, writing, signal);
    const applied = new Spill(parts.count * 2);
    try {
      await writing.expectParts(staging.length);
      for (let part = 0; part < parts.count; part++) {
        const read = await writing.number(await parts.stagingOf(part));
        const stored = sources && read.column(0).filter((subject) => subject < endOfStored);
        for (const term of stored ?? []) subjects.add(term);
        const lists = await this.apply(read, stored && (await statementsOf(writing.state, stored, contexts)));
        lists.forEach((list, at) => list.forEach((a, b, c) => applied.addTuple(part * 2 + at, a, b, c)));
        await writing.endPart();
      }
      const isLeftOver = (term: number): boolean => term < endOfStored && !subjects.has(term);
      this.counts.removed += await removeStored(writing, [...contexts], isLeftOver);
      this.counts.removed += await writing.withdrawRepairs();
      for (let part = 0; part < parts.count; part++) {
        await writing.endPart();
        await this.countOutcome([await applied.allTuples(part * 2), await applied.allTuples(part * 2 + 1)]);
      }
    } finally {
      parts.close();
      applied.close();
    }
  }

  private async apply(read: Tuples, replaced: ReadonlyTuples | undefined): Promise<Applied> {
    const { writing, counts } = this;
    const { state } = writing;
    counts.links += await countLinks(state, read);
    await this.unlinked.count(state, read);
    // Applying takes the repeats out of `read`.
    const schemaLinks = (await state.meanings.select(read, ({ relation }) => relation === 'schema-link')).copy();
    const change = await writing.apply({ added: read, removed: replaced ?? (await restatedBy(state, read)) });
    const { added, removed } = await countChanges(state, change);
    counts.added += added;
    counts.removed += removed;
    return [read, schemaLinks];
  }

  /** These depend on kinds and clusters, which a later part may still change. */
  private async countOutcome([read, schemaLinks]: Applied): Promise<void> {
    this.counts.links += await countSchemaLinks(this.writing.state, schemaLinks);
    this.counts.held += await countHeld(this.writing.state, read);
  }
}

async function statementsOf(
  state: RegistryState,
  subjects: Int32Array,
  contexts: Set<number>,
): Promise<ReadonlyTuples> {
  if (contexts.size === 0) return new Tuples();
  return (await state.statements.withSubjects(subjects)).filter((_subject, _object, context) => contexts.has(context));
}
