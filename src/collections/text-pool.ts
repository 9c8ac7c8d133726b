import { ReferentError } from '../errors.js';
import { grown } from './int-list.js';

const CHUNK_BITS = 22;
const CHUNK_WORDS = 1 << CHUNK_BITS;
const MAX_CHUNKS = 1 << (31 - CHUNK_BITS);
const INSERTION_SORT_TEXTS = 12;

const buckets = new Int32Array(256);

interface Chunk {
  words: Int32Array;
  bytes: Buffer;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const swapBytes = (word: number): number =>
  ((word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)) >>> 0;

/**
 * Numbers distinct texts from 0, holding them as UTF-8 outside the JavaScript heap: a `Map` of strings is several
 * times slower and stops at 16.7 million entries. A text is padded with one to four NULs, and holds none itself.
 */
export class TextPool {
  size = 0;
  /** A hash of the text last added. */
  lastHash = 0;
  private chunks: Chunk[] = [];
  private chunk: Chunk = { words: new Int32Array(0), bytes: Buffer.alloc(0) };
  private used = 0;
  /** By number: its chunk, and the word at which it starts. */
  private places = new Int32Array(16);
  /** Open addressing. An entry is a hash, and a number plus one. */
  private table = new Int32Array(64);

  addText(text: string): number {
    const bytes = Buffer.from(text);
    return this.add(viewOf(bytes), 0, bytes.length);
  }

  add(source: DataView, start: number, end: number): number {
    const length = ((end - start) >>> 2) + 1;
    if (this.used + length > Math.min(this.chunk.words.length, CHUNK_WORDS)) this.addChunk(length);
    // The text is copied while it is hashed, and the copy is kept only if it proves new.
    const { words } = this.chunk;
    const first = this.used;
    let hash = end - start;
    let at = start;
    let to = first;
    for (; at + 4 <= end; at += 4) {
      const word = source.getInt32(at, true);
      words[to++] = word;
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    let last = 0;
    for (let shift = 0; at < end; shift += 8) last |= source.getUint8(at++) << shift;
    words[to] = last;
    hash = Math.imul(hash ^ last, 0x85ebca6b);
    this.lastHash = hash ^= hash >>> 16;

    const { table } = this;
    const mask = table.length - 2;
    let entry = (hash << 1) & mask;
    for (; table[entry + 1] !== 0; entry = (entry + 2) & mask) {
      if (table[entry] === hash && this.holds(table[entry + 1]! - 1, words, first, length))
        return table[entry + 1]! - 1;
    }
    if (this.size === this.places.length) this.places = grown(this.places, this.size + 1);
    this.places[this.size] = ((this.chunks.length - 1) << CHUNK_BITS) | first;
    this.used += length;
    table[entry] = hash;
    table[entry + 1] = ++this.size;
    if (this.size * 8 > table.length * 3) this.growTable();
    return this.size - 1;
  }

  text(number: number): string {
    const place = this.places[number]!;
    const { words, bytes } = this.chunks[place >>> CHUNK_BITS]!;
    const first = place & (CHUNK_WORDS - 1);
    let last = first;
    while (words[last]! >>> 24 !== 0) last++;
    return bytes.toString(undefined, first * 4, last * 4 + 4 - (Math.clz32(words[last]!) >>> 3));
  }

  /** The numbers in the byte order of their texts. Nothing can be added afterwards. */
  sort(): Int32Array {
    this.table = new Int32Array(0);
    const order = new Int32Array(this.size);
    for (let number = 0; number < order.length; number++) order[number] = number;
    const keys = new Int32Array(this.size);
    const spare = new Int32Array(this.size * 2);
    // Ranges that agree on their first `depth` bytes, as (start, end, depth).
    const pending = [0, this.size, 0];
    while (pending.length > 0) {
      const depth = pending.pop()!;
      const end = pending.pop()!;
      const start = pending.pop()!;
      if (end - start <= INSERTION_SORT_TEXTS) this.insertionSort(order, start, end, depth >>> 2);
      else this.partition(order, keys, spare, start, end, depth, pending);
    }
    return order;
  }

  /** Gives back the memory at once, for a caller that is still reachable itself. */
  clear(): void {
    this.chunks = [];
    this.chunk = { words: new Int32Array(0), bytes: Buffer.alloc(0) };
    this.places = new Int32Array(0);
  }

  private holds(number: number, words: Int32Array, first: number, length: number): boolean {
    const place = this.places[number]!;
    const own = this.chunks[place >>> CHUNK_BITS]!.words;
    const ownFirst = place & (CHUNK_WORDS - 1);
    for (let i = 0; i < length; i++) if (own[ownFirst + i] !== words[first + i]) return false;
    return true;
  }

  private addChunk(atLeast: number): void {
    if (this.chunks.length === MAX_CHUNKS) {
      throw new ReferentError('limit-exceeded', 'One import holds at most 8 GB of distinct terms. Import it in parts.');
    }
    // A text larger than a chunk fills one of its own, so that every other text starts within reach of `places`.
    const words = new Int32Array(Math.max(atLeast, Math.min(CHUNK_WORDS, 256 + this.chunk.words.length * 4)));
    this.chunk = { words, bytes: Buffer.from(words.buffer) };
    this.chunks.push(this.chunk);
    this.used = 0;
  }

  private growTable(): void {
    const old = this.table;
    const table = (this.table = new Int32Array(old.length * 2));
    const mask = table.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let entry = (old[from]! << 1) & mask;
      while (table[entry + 1] !== 0) entry = (entry + 2) & mask;
      table[entry] = old[from]!;
      table[entry + 1] = old[from + 1]!;
    }
  }

  /** The first word, from `depth` up to `limit`, in which two different texts differ. */
  private firstDifference(a: number, b: number, depth: number, limit: number): number {
    const placeA = this.places[a]!;
    const placeB = this.places[b]!;
    const wordsA = this.chunks[placeA >>> CHUNK_BITS]!.words;
    const wordsB = this.chunks[placeB >>> CHUNK_BITS]!.words;
    const firstA = placeA & (CHUNK_WORDS - 1);
    const firstB = placeB & (CHUNK_WORDS - 1);
    let at = depth;
    while (at < limit && wordsA[firstA + at] === wordsB[firstB + at]) at++;
    return at;
  }

  private wordAt(number: number, depth: number): number {
    const place = this.places[number]!;
    return this.chunks[place >>> CHUNK_BITS]!.words[(place & (CHUNK_WORDS - 1)) + depth]!;
  }

  private insertionSort(order: Int32Array, start: number, end: number, depth: number): void {
    for (let next = start + 1; next < end; next++) {
      const number = order[next]!;
      let at = next;
      for (; at > start; at--) {
        const differing = this.firstDifference(order[at - 1]!, number, depth, 0x7fffffff);
        if (swapBytes(this.wordAt(order[at - 1]!, differing)) < swapBytes(this.wordAt(number, differing))) break;
        order[at] = order[at - 1]!;
      }
      order[at] = number;
    }
  }

  /** One step of a most-significant-byte radix sort. `keys` holds each text's current word, so texts are read once a word. */
  private partition(
    order: Int32Array,
    keys: Int32Array,
    spare: Int32Array,
    start: number,
    end: number,
    from: number,
    pending: number[],
  ): void {
    let depth = from;
    if ((depth & 3) === 0) {
      let shared = 0x7fffffff;
      for (let at = start + 1; at < end && shared > depth >>> 2; at++) {
        shared = this.firstDifference(order[start]!, order[at]!, depth >>> 2, shared);
      }
      for (let at = start; at < end; at++) keys[at] = this.wordAt(order[at]!, shared);
      depth = shared * 4;
    }
    const shift = (depth & 3) * 8;
    let low = 255;
    let high = 0;
    for (let at = start; at < end; at++) {
      const byte = (keys[at]! >>> shift) & 255;
      buckets[byte]!++;
      if (byte < low) low = byte;
      if (byte > high) high = byte;
    }
    for (let byte = low, at = start; byte <= high; byte++) {
      const size = buckets[byte]!;
      if (size > 1) pending.push(at, at + size, depth + 1);
      buckets[byte] = at;
      at += size;
    }
    if (low < high) {
      for (let at = start; at < end; at++) {
        const to = buckets[(keys[at]! >>> shift) & 255]!++ * 2;
        spare[to] = order[at]!;
        spare[to + 1] = keys[at]!;
      }
      for (let at = start; at < end; at++) {
        order[at] = spare[at * 2]!;
        keys[at] = spare[at * 2 + 1]!;
      }
    }
    buckets.fill(0, low, high + 1);
  }
}
