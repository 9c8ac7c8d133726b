import { release } from './release.js';
import type { TextArena } from './text-arena.js';
import { WARM_BATCH } from './warm.js';

const INSERTION_SORT_TEXTS = 24;
const MOST_RADIX_BITS = 16;

const buckets = new Int32Array(1 << MOST_RADIX_BITS);
/** For each byte of a key: how far its part of a digit moves down, and then its bits in the digit. */
const shifts = new Int32Array(4);
const masks = new Int32Array(4);

/**
 * Makes a digit of the highest bits in which keys differ, and gives how many it has. It passes over the high bits that
 * all share in a byte, so four decimal digits take 16 bits.
 */
function chooseDigit(differing: number, mostBits: number): number {
  let bits = 0;
  for (let byte = 3; byte >= 0; byte--) {
    const width = 32 - Math.clz32((differing >>> (byte * 8)) & 255);
    bits += masks[byte] = Math.min(width, mostBits - bits);
    shifts[byte] = byte * 8 + width - masks[byte]!;
  }
  for (let byte = 0, low = 0; byte < 4; byte++) {
    const width = masks[byte]!;
    masks[byte] = ((1 << width) - 1) << low;
    shifts[byte]! -= low;
    low += width;
  }
  return bits;
}

const digitOf = (key: number): number =>
  ((key >>> shifts[0]!) & masks[0]!) |
  ((key >>> shifts[1]!) & masks[1]!) |
  ((key >>> shifts[2]!) & masks[2]!) |
  ((key >>> shifts[3]!) & masks[3]!);

/** A word as a number that, unsigned, sorts as its bytes do. */
const keyOf = (word: number): number => (word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24);

/** A most-significant-digit radix sort that reads the texts a word at a time, and gives its first results early. */
export class TextSort {
  /** By position in `order`: the word of that text which its range is being sorted by. */
  private readonly keys: Int32Array;
  /** Room for a key and a place for each text. */
  private readonly spare: Int32Array;
  /** Unsorted ranges as (start, end, depth), the earliest last. Their texts agree before the word at `depth`. */
  private readonly pending: number[] = [];
  private warmEnd = 0;

  /** `order` has the places of distinct texts, and is put in the byte order of the texts. */
  constructor(
    private readonly arena: TextArena,
    private readonly order: Int32Array,
  ) {
    this.keys = new Int32Array(order.length);
    this.spare = new Int32Array(order.length * 2);
    if (order.length > 1) this.pending.push(0, order.length, this.readKeys(0, order.length, 0));
  }

  /** Sorts until the first `count` texts are in their final places. */
  sortFirst(count: number): void {
    const { pending, keys } = this;
    while (pending.length > 0 && pending[pending.length - 3]! < count) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      let differing = 0;
      for (let at = start + 1; at < end; at++) differing |= keys[at]! ^ keys[start]!;
      if (differing === 0) pending.push(start, end, this.readKeys(start, end, depth + 1));
      else if (end - start <= INSERTION_SORT_TEXTS) this.insertionSort(start, end, depth);
      else this.partition(start, end, depth, differing);
    }
  }

  discard(): void {
    release(this.keys, this.spare);
  }

  /** Reads the first word, from `depth` on, in which the texts of a range differ, and gives its depth. */
  private readKeys(start: number, end: number, depth: number): number {
    const { arena, order, keys } = this;
    const first = order[start]!;
    let shared = 0x7fffffff;
    let filled = start;
    for (let from = start; from < end; from += WARM_BATCH) {
      const to = Math.min(from + WARM_BATCH, end);
      // Small ranges follow one another, and are read ahead together.
      if (end - start > WARM_BATCH) arena.warm(order, from, to);
      else if (end > this.warmEnd)
        arena.warm(order, start, (this.warmEnd = Math.min(start + WARM_BATCH, order.length)));
      for (let at = Math.max(from, start + 1); at < to; at++) {
        const differing = shared > depth ? arena.firstDifference(first, order[at]!, depth, shared) : shared;
        if (differing < shared) {
          shared = differing;
          filled = at;
        }
        keys[at] = keyOf(arena.wordAt(order[at]!, shared));
      }
    }
    // Those read before the depth was known agree with the first in that word.
    for (let at = start, key = keyOf(arena.wordAt(first, shared)); at < filled; at++) keys[at] = key;
    return shared;
  }

  private insertionSort(start: number, end: number, depth: number): void {
    const { order, keys } = this;
    for (let next = start + 1; next < end; next++) {
      const key = keys[next]!;
      const place = order[next]!;
      let at = next;
      for (; at > start && keys[at - 1]! >>> 0 > key >>> 0; at--) {
        keys[at] = keys[at - 1]!;
        order[at] = order[at - 1]!;
      }
      keys[at] = key;
      order[at] = place;
    }
    for (let at = end - 1, runEnd = end; at >= start; at--) {
      if (at > start && keys[at - 1] === keys[at]) continue;
      if (runEnd - at > 1) this.pending.push(at, runEnd, depth);
      runEnd = at;
    }
  }

  /** Splits a range by the highest of the bits in which its keys differ. */
  private partition(start: number, end: number, depth: number, differing: number): void {
    const count = 1 << chooseDigit(differing, Math.min(MOST_RADIX_BITS, 32 - Math.clz32(end - start)));
    this.countDigits(start, end);
    this.placeBuckets(start, end, depth, count);
    this.scatter(start, end);
    this.gather(start, end);
    buckets.fill(0, 0, count);
  }

  private countDigits(start: number, end: number): void {
    const { keys } = this;
    for (let at = start; at < end; at++) buckets[digitOf(keys[at]!)]!++;
  }

  private placeBuckets(start: number, end: number, depth: number, count: number): void {
    for (let bucket = count - 1, at = end; bucket >= 0; bucket--) {
      const size = buckets[bucket]!;
      buckets[bucket] = (at -= size) - start;
      if (size > 1) this.pending.push(at, at + size, depth);
    }
  }

  private scatter(start: number, end: number): void {
    const { keys, order, spare } = this;
    for (let at = start; at < end; at++) {
      const to = buckets[digitOf(keys[at]!)]!++ * 2;
      spare[to] = keys[at]!;
      spare[to + 1] = order[at]!;
    }
  }

  private gather(start: number, end: number): void {
    const { keys, order, spare } = this;
    for (let at = start, from = 0; at < end; at++) {
      keys[at] = spare[from++]!;
      order[at] = spare[from++]!;
    }
  }
}
