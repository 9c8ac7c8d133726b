import { SparseInts } from './sparse-ints.js';

/** A set of integers that are not negative, with a bit for each. */
export class SparseBits {
  private readonly words = new SparseInts();

  add(value: number): void {
    this.words.set(value >>> 5, this.words.get(value >>> 5) | (1 << value));
  }

  has(value: number): boolean {
    return (this.words.get(value >>> 5) & (1 << value)) !== 0;
  }
}
