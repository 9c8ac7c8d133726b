import { release } from './release.js';

/** A copy with room for at least `length` values. */
export function grown(values: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(length, values.length * 2));
  larger.set(values);
  return larger;
}

/** A growing list of 32-bit integers, outside the garbage collector's work. */
export class IntList {
  data: Int32Array;
  length = 0;

  constructor(capacity = 16) {
    this.data = new Int32Array(capacity);
  }

  push(value: number): void {
    if (this.length === this.data.length) this.data = grown(this.data, this.length + 1);
    this.data[this.length++] = value;
  }

  /** Gives back its memory, which no earlier `values` may still need. */
  discard(): void {
    release(this.data);
    this.data = new Int32Array(16);
    this.length = 0;
  }

  values(): Int32Array {
    return this.data.subarray(0, this.length);
  }
}

/** Past this many values, marking them in a table of their range costs less than sorting them. */
const DENSE_VALUES = 10_000;

/** The values are not negative. */
export function sortedDistinct(values: ArrayLike<number>): Int32Array {
  const sorted = new Int32Array(values);
  let greatest = 0;
  for (let i = 0; i < sorted.length; i++) if (sorted[i]! > greatest) greatest = sorted[i]!;
  let length = 0;
  if (sorted.length > DENSE_VALUES && greatest < sorted.length * 32) {
    const present = new Uint8Array(greatest + 1);
    for (let i = 0; i < sorted.length; i++) present[sorted[i]!] = 1;
    for (let value = 0; value <= greatest; value++) if (present[value] === 1) sorted[length++] = value;
  } else {
    sorted.sort();
    for (let i = 0; i < sorted.length; i++)
      if (i === 0 || sorted[i] !== sorted[length - 1]) sorted[length++] = sorted[i]!;
  }
  return sorted.subarray(0, length);
}
