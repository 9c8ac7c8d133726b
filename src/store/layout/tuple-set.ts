import { compareRows } from '../../collections/sort-rows.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { workAhead } from '../../collections/work-ahead.js';
import { thresholds } from '../../common/thresholds.js';
import type { BinaryTable, Tables, Transaction } from '../contract.js';
import { scanAll } from '../scan-all.js';
import { LAST_KEY } from '../tables.js';
import { missingRow } from './pages.js';
import { type Block, decodeBlock, encodeBlock, firstKeyOf, keyOf } from './tuple-block.js';

const ROWS_PER_UPDATE = 1 << 15;
export const MAX_ID = 0x7fffffff;

const keyAt = (rows: ReadonlyTuples, row: number): number => keyOf(rows.at(row, 0), rows.at(row, 1));

function keysOf(rows: ReadonlyTuples): Float64Array {
  const keys = new Float64Array(rows.length);
  for (let row = 0; row < keys.length; row++) keys[row] = keyAt(rows, row);
  return keys;
}

function keysWith(firsts: Int32Array, second: number): Float64Array {
  const keys = new Float64Array(firsts.length);
  for (let i = 0; i < keys.length; i++) keys[i] = keyOf(firsts[i]!, second);
  return keys;
}

/** Adds to `found` the tuples that start with one of `firsts` from `next` on, and gives where to go on from. */
function keepStartingWith({ data, length }: ReadonlyTuples, firsts: Int32Array, next: number, found: Tuples): number {
  for (let at = 0; at < length * 3; at += 3) {
    while (next < firsts.length - 1 && firsts[next]! < data[at]!) next++;
    if (firsts[next] === data[at]) found.pushFrom(data, at);
  }
  return next;
}

const merged = new Tuples();

export interface Difference {
  added: ReadonlyTuples;
  removed: ReadonlyTuples;
}

/**
 * A sorted set of tuples in one table, about a hundred to a row, since a database spends its time by the row.
 * Its blocks cover every key, so one that empties stays, and every read notices one that is missing.
 */
export class TupleSet {
  constructor(
    private readonly tables: Tables,
    private readonly table: BinaryTable,
  ) {}

  /** The tuples that start with one of these ascending, distinct numbers, sorted. */
  async startingWith(firsts: Int32Array): Promise<Tuples> {
    const found = new Tuples();
    if (firsts.length === 0) return found;
    const [from, to] = [keysWith(firsts, 0), keysWith(firsts, MAX_ID)];
    let next = 0;
    for (const block of await this.cover(this.tables, from, to))
      next = keepStartingWith(decodeBlock(block), firsts, next, found);
    return found;
  }

  /** Like `startingWith`, but it stops reading for a number that starts more than `most` tuples. It is not sorted. */
  async someStartingWith(firsts: Int32Array, most: number): Promise<Tuples> {
    const found = new Tuples();
    if (firsts.length === 0) return found;
    const keys = keysWith(firsts, 0);
    const blocks = await this.cover(this.tables, keys, keys);
    const wanted = new Set(firsts);
    // The tuples of the number at which a block ends may go on in the next.
    const unfinished = blocks.map(([key]) => Math.floor(key / keyOf(1, 0))).filter((first) => wanted.delete(first));
    for (const block of blocks) decodeBlock(block).forEach((a, b, c) => wanted.has(a) && found.push(a, b, c));
    for (const first of unfinished) {
      const full = found.length + most;
      for await (const batch of this.between(first, first)) {
        if (found.append(batch.slice(0, Math.min(batch.length, full - found.length))).length >= full) break;
      }
    }
    return found;
  }

  /** The tuples whose first two columns are those of a row of `pairs`, which is sorted. */
  async withPairs(pairs: ReadonlyTuples): Promise<Tuples> {
    const found = new Tuples();
    if (pairs.length === 0) return found;
    const keys = keysOf(pairs);
    let next = 0;
    const keep = (a: number, b: number, c: number): void => {
      while (next < pairs.length - 1 && (pairs.at(next, 0) - a || pairs.at(next, 1) - b) < 0) next++;
      if (pairs.at(next, 0) === a && pairs.at(next, 1) === b) found.push(a, b, c);
    };
    for (const block of await this.cover(this.tables, keys, keys)) decodeBlock(block).forEach(keep);
    return found;
  }

  /**
   * The tuples from (`first`, `second`) to the last that starts with `last`, in sorted batches.
   * Tuples that share their first two columns come in one batch.
   */
  async *between(first = 0, last = MAX_ID, second = 0): AsyncGenerator<ReadonlyTuples> {
    let next = keyOf(first, second);
    for await (const blocks of scanAll(this.tables, this.table, next)) {
      const found = new Tuples();
      const keep = (a: number, b: number, c: number): void => {
        if ((a - first || b - second) >= 0 && a <= last) found.push(a, b, c);
      };
      const lastBlock = blocks.findIndex(([key]) => key >= keyOf(last, MAX_ID));
      for (const block of lastBlock < 0 ? blocks : blocks.slice(0, lastBlock + 1)) {
        if (firstKeyOf(block) > next) throw missingRow(this.table, next);
        next = block[0] + 1;
        decodeBlock(block).forEach(keep);
      }
      if (found.length > 0) yield found;
      if (lastBlock >= 0) return;
    }
    throw missingRow(this.table, next);
  }

  /** Adds sorted tuples, and gives those that were new. */
  async add(transaction: Transaction, tuples: ReadonlyTuples): Promise<ReadonlyTuples> {
    return (await this.update(transaction, { added: tuples, removed: new Tuples() })).added;
  }

  /** Removes sorted tuples, and gives those that were there. */
  async remove(transaction: Transaction, tuples: ReadonlyTuples): Promise<ReadonlyTuples> {
    return (await this.update(transaction, { added: new Tuples(), removed: tuples })).removed;
  }

  /** The blocks that hold these ascending ranges of keys. */
  private async cover(tables: Tables, from: Float64Array, to: Float64Array): Promise<Block[]> {
    const blocks = await tables.cover(this.table, from, to);
    assertCover(this.table, blocks, from, to);
    return blocks;
  }

  /** Takes sorted lists with no row in common, visits each block once, and gives what really changed. */
  async update(transaction: Transaction, { added, removed }: Difference): Promise<Difference> {
    const tuples = added.length === 0 ? removed : removed.length === 0 ? added : added.copy().append(removed).sort();
    const edit = new Edit(removed);
    // The blocks that a slice ends in are carried to the next in memory, so the blocks after them can be read ahead.
    let carried: Block[] = [];
    const reached = (): number => carried.at(-1)?.[0] ?? -1;
    const withBlocks = async (slice: ReadonlyTuples): Promise<[ReadonlyTuples, Block[]]> => {
      const keys = reached() === LAST_KEY ? undefined : keysOf(slice);
      return [slice, keys ? await this.cover(transaction, keys, keys) : []];
    };
    for await (const [slice, read] of workAhead(tuples.slices(ROWS_PER_UPDATE), 1, withBlocks)) {
      const blocks = carried.concat(read.filter(([key]) => key > reached()));
      const lastKey = keyAt(slice, slice.length - 1);
      const outcome = applyToBlocks(blocks, slice, edit);
      carried = outcome.filter(([key]) => key >= lastKey);
      const unchanged = new Set(blocks);
      const changed = outcome.filter((block) => !unchanged.has(block));
      await transaction.put(this.table, changed);
    }
    return { added: added.without(edit.ineffective), removed: removed.without(edit.ineffective) };
  }
}

function assertCover(table: BinaryTable, blocks: Block[], from: Float64Array, to: Float64Array): void {
  for (let range = 0, at = 0, reached = -1; range < from.length; range++) {
    while (reached < to[range]!) {
      const [block, wanted] = [blocks[at++], Math.max(from[range]!, reached + 1)];
      if (!block || firstKeyOf(block) > wanted) throw missingRow(table, wanted);
      reached = block[0];
    }
  }
}

/** Gives the blocks as they are afterwards. One that does not change is the same object. */
function applyToBlocks(blocks: Block[], changes: ReadonlyTuples, edit: Edit): Block[] {
  const outcome: Block[] = [];
  let from = 0;
  for (const block of blocks) {
    const key = block[0];
    let to = key === LAST_KEY ? changes.length : from;
    while (to < changes.length && keyAt(changes, to) <= key) to++;
    if (edit.merge(decodeBlock(block), changes.slice(from, to)))
      splitIntoBlocks(merged, firstKeyOf(block), key, outcome);
    else outcome.push(block);
    from = to;
  }
  return outcome;
}

/** Applies sorted changes to one block after another. A change is an addition unless it is among `removed`. */
class Edit {
  /** The additions that were there already, and the removals that were not. */
  readonly ineffective = new Tuples();
  private nextRemoved = 0;

  constructor(private readonly removed: ReadonlyTuples) {}

  /** Leaves the outcome in `merged`, and gives whether it differs from `stored`. */
  merge(stored: ReadonlyTuples, changes: ReadonlyTuples): boolean {
    const { removed, ineffective } = this;
    const [end, ineffectiveBefore] = [stored.length * 3, ineffective.length];
    let kept = 0;
    merged.length = 0;
    for (let at = 0; at < changes.length * 3; at += 3) {
      if (kept === end && this.nextRemoved === removed.length) {
        merged.append(changes.slice(at / 3, changes.length));
        break;
      }
      const adding =
        this.nextRemoved === removed.length || compareRows(removed.data, this.nextRemoved * 3, changes.data, at) !== 0;
      if (!adding) this.nextRemoved++;
      for (; kept < end && compareRows(stored.data, kept, changes.data, at) < 0; kept += 3)
        merged.pushFrom(stored.data, kept);
      const present = kept < end && compareRows(stored.data, kept, changes.data, at) === 0;
      if (present && !adding) kept += 3;
      else (present === adding ? ineffective : merged).pushFrom(changes.data, at);
    }
    for (; kept < end; kept += 3) merged.pushFrom(stored.data, kept);
    return ineffective.length - ineffectiveBefore < changes.length;
  }
}

function splitIntoBlocks(tuples: ReadonlyTuples, firstKey: number, lastKey: number, blocks: Block[]): void {
  for (let from = 0, start = firstKey; start <= lastKey;) {
    let to = tuples.length - from < thresholds.tuplesPerBlock * 2 ? tuples.length : from + thresholds.tuplesPerBlock;
    while (to < tuples.length && keyAt(tuples, to) === keyAt(tuples, to - 1)) to++;
    const key = to === tuples.length ? lastKey : keyAt(tuples, to - 1);
    blocks.push([key, encodeBlock(start, tuples, from, to)]);
    [from, start] = [to, key + 1];
  }
}
