import { IntList } from './int-list.js';
import { SparseInts } from './sparse-ints.js';

/** A map from numbers that are not negative. Asked about millions of them, it is several times as fast as a `Map`. */
export class IntMap<Value> {
  /** By key: its place in `values`, from 1. */
  private readonly places = new SparseInts();
  private readonly keyList = new IntList();
  private readonly values: Value[] = [];

  get size(): number {
    return this.values.length;
  }

  get(key: number): Value | undefined {
    const place = this.places.get(key);
    return place === 0 ? undefined : this.values[place - 1];
  }

  set(key: number, value: Value): void {
    const place = this.places.get(key);
    if (place !== 0) return void (this.values[place - 1] = value);
    this.places.set(key, this.values.push(value));
    this.keyList.push(key);
  }

  /** In the order that they came. */
  keys(): Int32Array {
    return this.keyList.values();
  }
}
