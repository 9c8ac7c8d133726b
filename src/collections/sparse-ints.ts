import { grown } from './int-list.js';

const PAGE_BITS = 6;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

/** A map between non-negative 32-bit integers, where absent is 0. It is cheap for ten keys and for ten million. */
export class SparseInts {
  /** By page of keys: where its values start. The first page of `values` stays zero, for the pages that are absent. */
  private readonly starts: (number | undefined)[] = [];
  private values = new Int32Array(4 << PAGE_BITS);
  private end = 1 << PAGE_BITS;

  get(key: number): number {
    return this.values[(this.starts[key >>> PAGE_BITS] ?? 0) + (key & PAGE_MASK)]!;
  }

  set(key: number, value: number): void {
    const start = (this.starts[key >>> PAGE_BITS] ??= this.addPage());
    this.values[start + (key & PAGE_MASK)] = value;
  }

  private addPage(): number {
    if (this.end === this.values.length) this.values = grown(this.values, this.end + 1);
    return (this.end += 1 << PAGE_BITS) - (1 << PAGE_BITS);
  }
}
