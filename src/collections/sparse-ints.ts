import { grown } from './int-list.js';

export const PAGE_BITS = 6;
export const PAGE_SIZE = 1 << PAGE_BITS;
export const PAGE_MASK = PAGE_SIZE - 1;
const ABSENT = 0;
const NO_VALUES = new Int32Array(PAGE_SIZE);

/**
 * A map between 32-bit integers, where a key is not negative and absent is 0. It is cheap for ten keys and for twenty
 * million: its pages are packed into one array, which for a few million keys stays in the processor's cache.
 */
export class SparseInts {
  /** By page of keys: the place of its first value. The page at `ABSENT` stays zero. */
  private readonly places: (number | undefined)[] = [];
  private values = NO_VALUES;
  private end = PAGE_SIZE;

  get(key: number): number {
    return this.values[(this.places[key >>> PAGE_BITS] ?? ABSENT) + (key & PAGE_MASK)]!;
  }

  set(key: number, value: number): void {
    if (value === 0 && this.places[key >>> PAGE_BITS] === undefined) return;
    const place = (this.places[key >>> PAGE_BITS] ??= this.addPage());
    this.values[place + (key & PAGE_MASK)] = value;
  }

  private addPage(): number {
    if (this.end === this.values.length) this.values = grown(this.values, PAGE_SIZE * 16);
    return (this.end += PAGE_SIZE) - PAGE_SIZE;
  }
}
