/** Sums positive integers by small integer key. Clearing costs only as much as the keys that were used. */
export class Tally {
  readonly sums: Int32Array;
  /** The first `count` are in use, in order of arrival. */
  readonly keys: Int32Array;
  count = 0;

  constructor(keyLimit: number) {
    this.sums = new Int32Array(keyLimit);
    this.keys = new Int32Array(keyLimit);
  }

  add(key: number, amount: number): void {
    if (this.sums[key] === 0) this.keys[this.count++] = key;
    this.sums[key]! += amount;
  }

  clear(): void {
    while (this.count > 0) this.sums[this.keys[--this.count]!] = 0;
  }
}
