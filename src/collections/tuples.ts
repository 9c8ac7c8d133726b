import { grown } from './int-list.js';
import { release } from './release.js';
import { sortRows } from './sort-rows.js';
import { SparseInts } from './sparse-ints.js';

export type Column = 0 | 1 | 2;

/** A list that may share its memory with another, and so must not be changed. */
export type ReadonlyTuples = Readonly<Omit<Tuples, 'push' | 'pushFrom' | 'append' | 'sort' | 'discard'>>;

const NOTHING = new Int32Array(0);
const RECENT_VALUES = 64;
const recent = new Int32Array(RECENT_VALUES);

/** A growing list of rows of three non-negative 32-bit integers. */
export class Tuples {
  data: Int32Array;
  length = 0;

  constructor(capacity = 4) {
    this.data = capacity === 0 ? NOTHING : new Int32Array(capacity * 3);
  }

  static of(data: Int32Array): Tuples {
    const tuples = new Tuples(0);
    tuples.data = data;
    tuples.length = data.length / 3;
    return tuples;
  }

  push(a: number, b: number, c: number): void {
    const at = this.length++ * 3;
    if (at === this.data.length) this.data = grown(this.data, at + 3);
    this.data[at] = a;
    this.data[at + 1] = b;
    this.data[at + 2] = c;
  }

  pushFrom(data: Int32Array, at: number): void {
    this.push(data[at]!, data[at + 1]!, data[at + 2]!);
  }

  append(other: ReadonlyTuples): this {
    const end = (this.length + other.length) * 3;
    if (end > this.data.length) this.data = grown(this.data, end);
    this.data.set(other.values(), this.length * 3);
    this.length += other.length;
    return this;
  }

  /** Gives back its memory, which no slice may still need. */
  discard(): void {
    release(this.data);
    this.data = new Int32Array(0);
    this.length = 0;
  }

  values(): Int32Array {
    return this.data.subarray(0, this.length * 3);
  }

  at(row: number, column: Column): number {
    return this.data[row * 3 + column]!;
  }

  /** Shares its memory with this list. */
  slice(from: number, to: number): ReadonlyTuples {
    return Tuples.of(this.data.subarray(from * 3, Math.min(to, this.length) * 3));
  }

  *slices(rows: number): Generator<ReadonlyTuples> {
    for (let from = 0; from < this.length; from += rows) yield this.slice(from, from + rows);
  }

  column(column: Column): Int32Array {
    const values = new Int32Array(this.length);
    for (let row = 0; row < values.length; row++) values[row] = this.data[row * 3 + column]!;
    return values;
  }

  /** A column's values, each once, in the order that they come. It is quick where they are few. */
  distinct(column: Column): number[] {
    const { data, length } = this;
    const [values, seen]: [number[], SparseInts] = [[], new SparseInts()];
    recent.fill(-1);
    for (let at = column; at < length * 3; at += 3) {
      const value = data[at]!;
      if (recent[value & (RECENT_VALUES - 1)] === value) continue;
      recent[value & (RECENT_VALUES - 1)] = value;
      if (seen.get(value) === 0) seen.set(value, values.push(value));
    }
    return values;
  }

  forEach(visit: (a: number, b: number, c: number) => void): void {
    const { data, length } = this;
    for (let at = 0; at < length * 3; at += 3) visit(data[at]!, data[at + 1]!, data[at + 2]!);
  }

  map<T>(convert: (a: number, b: number, c: number) => T): T[] {
    const results: T[] = [];
    this.forEach((a, b, c) => results.push(convert(a, b, c)));
    return results;
  }

  /** Gives this same list when every row passes, so that millions of rows are not copied for nothing. */
  filter(keep: (a: number, b: number, c: number) => boolean): ReadonlyTuples {
    const { data, length } = this;
    let kept: Tuples | undefined;
    for (let at = 0; at < length * 3; at += 3) {
      if (keep(data[at]!, data[at + 1]!, data[at + 2]!)) kept?.pushFrom(data, at);
      // Most filters keep nearly all or nearly nothing, and room that is never used still sets off the garbage collector.
      else kept ??= new Tuples(at === 0 ? 0 : length).append(this.slice(0, at / 3));
    }
    return kept ?? this;
  }

  copy(): Tuples {
    return Tuples.of(this.values().slice());
  }

  /** A copy with its columns in another order. */
  reordered(first: Column, second: Column, third: Column): Tuples {
    const { data } = this;
    const copy = new Int32Array(this.length * 3);
    for (let at = 0; at < copy.length; at += 3) {
      copy[at] = data[at + first]!;
      copy[at + 1] = data[at + second]!;
      copy[at + 2] = data[at + third]!;
    }
    return Tuples.of(copy);
  }

  /** Sorts in place, and drops repeated rows. */
  sort(): this {
    this.length = sortRows(this.data, this.length);
    return this;
  }

  /** The rows that `other` lacks. Both lists are sorted. */
  without(other: ReadonlyTuples): ReadonlyTuples {
    if (other.length === 0) return this;
    const end = other.length * 3;
    const { data } = other;
    let at = 0;
    return this.filter((a, b, c) => {
      for (; at < end; at += 3) {
        const order = data[at]! - a || data[at + 1]! - b || data[at + 2]! - c;
        if (order >= 0) return order > 0;
      }
      return true;
    });
  }

  /** In a sorted list, the first row whose first column is at least `value`. */
  firstAtLeast(value: number): number {
    let low = 0;
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.data[middle * 3]! < value) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** In a sorted list, the rows whose first column is `value`. */
  startingWith(value: number): ReadonlyTuples {
    return this.slice(this.firstAtLeast(value), this.firstAtLeast(value + 1));
  }
}

/** The rows of one list and then those of another. */
export const joined = (first: ReadonlyTuples, second: ReadonlyTuples): ReadonlyTuples =>
  second.length === 0 ? first : new Tuples(first.length + second.length).append(first).append(second);
