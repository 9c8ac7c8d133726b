import { textOf } from '../../collections/spans.js';
import { Spill } from '../../collections/spill.js';
import { BYTES_FOR_A_GROUPED_TEXT, TextGroups } from '../../collections/text-groups.js';
import { Tuples } from '../../collections/tuples.js';
import { tiesEnds } from '../../identity/meaning.js';
import { Pace, type Stop } from '../../threads/pace.js';
import { statementsPerPart } from '../state/part-size.js';
import type { RegistryState } from '../state/registry-state.js';
import { findTerms, RecordReader, type SpilledStatements, Staging } from '../terms/index.js';
import type { Write } from '../write/write.js';

const QUOTE = 0x22;

/** (subject, object, 0) for each statement of an import that has spilled, with 0 for a term that is not stored. */
export async function* storedEnds(state: RegistryState, staging: Staging): AsyncGenerator<Tuples> {
  for await (const block of staging.spill(false).blocks()) {
    for (const records = new RecordReader(block); records.readBatch();) {
      const { view, bounds, count } = records;
      const textAt = (_: unknown, at: number): string =>
        textOf({ view, start: bounds[at * 2]!, end: bounds[at * 2 + 1]! });
      const terms = await findTerms(state, Array.from({ length: count * 2 }, textAt));
      const ends = new Tuples(count);
      for (let at = 0; at < terms.length; at += 2) ends.push(terms[at]!, terms[at + 1]!, 0);
      yield ends;
      state.trim();
    }
  }
}

/**
 * The statements of an import that has spilled, dealt into parts that fit in memory. URIs that are tied to each other go
 * into one part, so a part seldom meets a cluster that another made, and takes no longer than a first import. Any
 * dealing would give the same clusters. All statements of one subject go into one part.
 */
export class ImportParts {
  private constructor(
    private readonly spilled: SpilledStatements,
    private readonly piles: Spill,
    readonly count: number,
  ) {}

  static async of(staging: Staging, { state, budget }: Write, signal: Stop | undefined): Promise<ImportParts> {
    const [{ policy, counters }, room] = [state, budget.room];
    const spilled = staging.spill(false);
    budget.reclaim();
    const pace = new Pace(signal);
    const meanings = spilled.shapes.map(({ predicate }) => policy.vocabulary.meaningOf({ predicate }));
    const ties = meanings.map(tiesEnds);
    const job = { ...staging.load, newTerms: staging.length, crossings: 0 };
    const groups = new TextGroups(Math.min(2 * job.statements, Math.floor(room / BYTES_FOR_A_GROUPED_TEXT)));
    for await (const block of spilled.blocks()) {
      await pace.pause();
      for (const records = new RecordReader(block); records.readBatch();) {
        const { view, bounds, count } = records;
        groups.take(view, bounds, 2);
        for (let record = 0; record < count; record++) {
          if (view.getUint8(bounds[record * 4 + 2]!) === QUOTE) continue;
          const shape = records.shapeOf(record);
          if (ties[shape]) groups.join(record * 2, record * 2 + 1);
          else if (meanings[shape]!.relation === 'none') job.crossings++;
        }
      }
    }
    const largest = statementsPerPart(room, counters, job) / 2;
    job.crossings += groups.countApart(largest);

    const count = Math.ceil(job.statements / statementsPerPart(room, counters, job));
    const piles = new Spill(count);
    try {
      for await (const block of spilled.blocks()) {
        await pace.pause();
        for (const records = new RecordReader(block); records.readBatch();) {
          groups.take(records.view, records.bounds, 4);
          for (let record = 0; record < records.count; record++)
            records.copyTo(piles, groups.hashOf(record, largest) % count, record);
        }
      }
    } catch (error) {
      piles.close();
      throw error;
    }
    groups.discard();
    spilled.close();
    budget.reclaim();
    return new ImportParts(spilled, piles, count);
  }

  stagingOf(part: number): Promise<Staging> {
    return Staging.of(this.spilled, this.piles.blocks(part), this.piles.recordCount(part));
  }

  close(): void {
    this.piles.close();
  }
}
