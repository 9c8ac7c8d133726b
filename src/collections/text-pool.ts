import { IntList } from './int-list.js';
import { release } from './release.js';
import { TextSort } from './sort-texts.js';
import { hashBytes, TextArena } from './text-arena.js';
import { TextList } from './text-list.js';
import { keepWarm, WARM_BATCH } from './warm.js';

/** How many texts `hashesOf` takes at once. */
export const TEXTS_PER_BATCH = WARM_BATCH;

const BYTES_DRAINED_AT_ONCE = 1 << 22;

const hashesInHand = new Int32Array(WARM_BATCH);
const placesInHand = new Int32Array(WARM_BATCH);
const textInHand = new TextList();

function keepUndone(places: Int32Array, done: Int32Array): Int32Array {
  let count = 0;
  for (let number = 0; number < places.length; number++) if (done[number] === 0) places[count++] = places[number]!;
  return places.subarray(0, count);
}

/** Numbers distinct texts from 0. A `Map` of strings is several times slower, and stops at 16.7 million entries. */
export class TextPool {
  private arena = new TextArena();
  private places: IntList;
  /** Open addressing. An entry is a hash and a place. */
  private table: Int32Array;

  /** It has room for `expected` texts at once, and grows for more. */
  constructor(expected = 16) {
    this.places = new IntList(expected);
    this.table = new Int32Array(Math.max(64, 2 ** Math.ceil(Math.log2((expected * 8) / 3))));
  }

  get size(): number {
    return this.places.length;
  }

  addText(text: string): number {
    textInHand.clear();
    textInHand.pushText(text);
    const { view, start, end } = textInHand.span(0);
    return this.add(view, start, end, hashBytes(view, start, end));
  }

  /**
   * The hashes for `add` of a batch of texts, good until the next call. `bounds` has the start and the end of a text at
   * every `step`.
   */
  hashesOf(source: DataView, bounds: Int32Array, step: number): Int32Array {
    let count = 0;
    for (let at = 0; at < bounds.length; at += step)
      hashesInHand[count++] = hashBytes(source, bounds[at]!, bounds[at + 1]!);
    this.warm(count);
    return hashesInHand;
  }

  /** `hash` comes from `hashBytes`. */
  add(source: DataView, start: number, end: number, hash: number): number {
    const { table, arena, size } = this;
    const entry = this.entryOf(source, start, end, hash);
    if (table[entry + 1] !== 0) return arena.numberAt(table[entry + 1]!);
    table[entry] = hash;
    this.places.push((table[entry + 1] = arena.append(size, source, start, end)));
    if (size * 8 > table.length * 3) this.growTable();
    return size;
  }

  /** Calls `found` for each text of a list that the pool has. The list has at most `TEXTS_PER_BATCH`. */
  findAll(list: TextList, found: (index: number, number: number) => void): void {
    const { view, length } = list;
    for (let i = 0, start = 0; i < length; start += list.lengthOf(i++) + 1)
      hashesInHand[i] = hashBytes(view, start, start + list.lengthOf(i));
    this.warm(length);
    for (let i = 0, start = 0; i < length; start += list.lengthOf(i++) + 1) {
      const place = this.table[this.entryOf(view, start, start + list.lengthOf(i), hashesInHand[i]!) + 1]!;
      if (place !== 0) found(i, this.arena.numberAt(place));
    }
  }

  textOf(number: number): string {
    return this.textsOf(Int32Array.of(number)).text(0);
  }

  textsOf(numbers: Int32Array): TextList {
    return this.arena.list(numbers.map((number) => this.places.data[number]!));
  }

  /** The texts with their numbers, in byte order and in batches, but for those that `done` marks. It empties the pool. */
  *drainSorted(batchSize: number, done: Int32Array): Generator<{ numbers: Int32Array; texts: TextList }> {
    const { arena } = this;
    const order = keepUndone(this.places.values(), done);
    this.arena = new TextArena();
    this.places = new IntList();
    release(this.table);
    this.table = new Int32Array(64);
    const sort = new TextSort(arena, order);
    for (let from = 0; from < order.length;) {
      sort.sortFirst(from + batchSize);
      const some = order.subarray(from, from + batchSize);
      const numbers = new Int32Array(some.length);
      const texts = arena.list(some, numbers, BYTES_DRAINED_AT_ONCE);
      from += texts.length;
      yield { numbers: numbers.subarray(0, texts.length), texts };
    }
    sort.discard();
    arena.discard();
    release(order);
  }

  /** Reads ahead the entries and the texts for the hashes in hand. */
  private warm(count: number): void {
    const { table } = this;
    const mask = table.length - 2;
    let read = 0;
    for (let i = 0; i < count; i++) read ^= table[(hashesInHand[i]! << 1) & mask]!;
    keepWarm(read);
    for (let i = 0; i < count; i++) {
      let entry = (hashesInHand[i]! << 1) & mask;
      while (table[entry + 1] !== 0 && table[entry] !== hashesInHand[i]) entry = (entry + 2) & mask;
      placesInHand[i] = table[entry + 1]!;
    }
    this.arena.warm(placesInHand, 0, count);
  }

  /** The entry that holds the text, or else the empty one where it belongs. */
  private entryOf(source: DataView, start: number, end: number, hash: number): number {
    const { table, arena } = this;
    const mask = table.length - 2;
    let entry = (hash << 1) & mask;
    while (table[entry + 1] !== 0 && !(table[entry] === hash && arena.holds(table[entry + 1]!, source, start, end)))
      entry = (entry + 2) & mask;
    return entry;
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
    release(old);
  }
}
