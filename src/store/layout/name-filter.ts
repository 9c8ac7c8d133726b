import { IntList } from '../../collections/int-list.js';
import { keepWarm, WARM_BATCH } from '../../collections/warm.js';
import type { Tables } from '../contract.js';
import { scanNames } from '../scan-all.js';

const NAMES_PER_WORD = 2;
const SHARE_OF_ROOM = 1 / 8;

/** A Bloom filter that keeps the three bits of a name in one word, and so waits for memory once. */
class Marks {
  private readonly words: Int32Array;

  constructor(names: number, mostBytes: number) {
    this.words = new Int32Array(Math.floor(Math.min(names / NAMES_PER_WORD, mostBytes / 4)) + 1);
  }

  add(hash: number, check: number): void {
    this.words[this.wordOf(hash)]! |= bitsOf(check);
  }

  mayHave(hash: number, check: number): boolean {
    return (bitsOf(check) & ~this.words[this.wordOf(hash)]!) === 0;
  }

  /** Reads ahead for a batch of hashes, from this place on. */
  warm(hashes: Int32Array, from: number): void {
    let read = 0;
    for (let at = from; at < Math.min(from + WARM_BATCH, hashes.length); at++)
      read ^= this.words[this.wordOf(hashes[at]!)]!;
    keepWarm(read);
  }

  private wordOf(hash: number): number {
    return (hash * 2 ** -31 * this.words.length) | 0;
  }
}

const bitsOf = (check: number): number => (1 << check) | (1 << (check >>> 5)) | (1 << (check >>> 10));

/** For each of some names: its hash, and a second one that is not stored. */
export interface NameHashes {
  hashes: Int32Array;
  checks: Int32Array;
}

/**
 * Remembers which names there may be. A write in parts looks for millions that are not there, and each would cost a read
 * of a page. Among 100 million names, one in twenty has another's hash, which would cost two more. The second hash tells
 * those apart where the write itself made the other.
 */
export class NameFilter {
  private constructor(
    private readonly stored: Marks,
    private readonly own: Marks,
  ) {}

  /** `stored` and `expected` count terms, and `room` is the bytes that the whole write may take. */
  static async of(tables: Tables, stored: number, expected: number, room: number): Promise<NameFilter> {
    const marksFor = (names: number): Marks => new Marks(names, (room * SHARE_OF_ROOM * names) / (stored + expected));
    const filter = new NameFilter(marksFor(stored), marksFor(expected));
    for await (const names of scanNames(tables, stored))
      for (let at = 0; at < names.length; at += 3) filter.stored.add(names[at]!, names[at]!);
    return filter;
  }

  add({ hashes, checks }: NameHashes): void {
    for (let i = 0; i < hashes.length; i++) {
      if (i % WARM_BATCH === 0) this.own.warm(hashes, i);
      this.own.add(hashes[i]!, checks[i]!);
    }
  }

  /** The hashes that are worth looking for. */
  sift({ hashes, checks }: NameHashes): Int32Array {
    const { own, stored } = this;
    const kept = new IntList();
    for (let i = 0; i < hashes.length; i++) {
      if (i % WARM_BATCH === 0) for (const marks of [own, stored]) marks.warm(hashes, i);
      if (own.mayHave(hashes[i]!, checks[i]!) || stored.mayHave(hashes[i]!, hashes[i]!)) kept.push(hashes[i]!);
    }
    return kept.values();
  }
}
