import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { thresholds } from '../../common/thresholds.js';
import type { Tables, Transaction } from '../contract.js';
import { TupleSet } from './tuple-set.js';

// Ids that no term has, under which `moves` keeps facts about writes.
const VERSION_BY_CURSOR = 1;
const FIRST_TERM_BY_VERSION = 2;
const WIDE_VERSIONS = 3;

export interface MovingWrite {
  /** The registry's version once the write is committed. */
  version: number;
  /** Of its last event in the feed, if it has any. */
  cursor: number | undefined;
  /** Terms from this one on are its own, so they have no earlier preferred URI and need no row. */
  firstTerm: number;
}

/**
 * For each URI and each write that changed its preferred URI: which one it had before, as a term, or 0 for none.
 * Moves by version are appended, while those by term fall all over their table. So a wide write, which moves very many
 * URIs, stores only the former, and a reader asks each such write about its terms.
 */
export class MoveTable {
  /** (term, version, previous) */
  private readonly byTerm: TupleSet;
  /** (version, term, previous) */
  readonly byVersion: TupleSet;

  constructor(tables: Tables) {
    this.byTerm = new TupleSet(tables, 'moves');
    this.byVersion = new TupleSet(tables, 'moved');
  }

  /** `moves` has (term, previous, 0). If it is called again for one version, a term keeps the move that it has. */
  async add(
    transaction: Transaction,
    { version, cursor, firstTerm }: MovingWrite,
    moves: ReadonlyTuples,
  ): Promise<void> {
    const own = new Tuples(moves.length);
    moves.forEach((term, previous) => term < firstTerm && own.push(version, term, previous));
    const isAgain = (await this.firstTermAfter(version - 1)) !== undefined;
    const fresh = isAgain ? await this.notYetMoved(own.sort()) : own.sort();
    const isWide = fresh.length >= thresholds.movesInWideWrite;
    const byTerm = isWide ? new Tuples() : fresh.reordered(1, 0, 2);
    if (isWide) byTerm.push(WIDE_VERSIONS, version, 0);
    if (cursor !== undefined) byTerm.push(VERSION_BY_CURSOR, cursor, version);
    if (!isAgain) byTerm.push(FIRST_TERM_BY_VERSION, version, firstTerm);
    await this.byTerm.add(transaction, byTerm.sort());
    await this.byVersion.add(transaction, fresh);
  }

  /** (term, version, previous), sorted, for the moves of these sorted terms after a version. */
  async of(terms: Int32Array, after: number): Promise<ReadonlyTuples> {
    const moves = (await this.byTerm.startingWith(terms)).filter((_term, version) => version > after).copy();
    for await (const wide of this.byTerm.between(WIDE_VERSIONS, WIDE_VERSIONS, after + 1)) {
      for (const version of wide.column(1)) {
        const pairs = new Tuples(terms.length);
        for (const term of terms) pairs.push(version, term, 0);
        moves.append((await this.byVersion.withPairs(pairs)).reordered(1, 0, 2));
      }
    }
    return moves.sort();
  }

  /** The version that the first write with an event after this cursor made. */
  versionAfter(cursor: number): Promise<number | undefined> {
    return this.firstAfter(VERSION_BY_CURSOR, cursor);
  }

  /** The first term that a write after this version made. */
  firstTermAfter(version: number): Promise<number | undefined> {
    return this.firstAfter(FIRST_TERM_BY_VERSION, version);
  }

  private async notYetMoved(moves: ReadonlyTuples): Promise<ReadonlyTuples> {
    const moved = (await this.byVersion.withPairs(moves)).column(1);
    let next = 0;
    return moves.filter((_version, term) => {
      while (next < moved.length && moved[next]! < term) next++;
      return moved[next] !== term;
    });
  }

  private async firstAfter(fact: number, value: number): Promise<number | undefined> {
    for await (const rows of this.byTerm.between(fact, fact, value + 1)) return rows.at(0, 2);
    return undefined;
  }
}
