import type { RowWriter } from './row-bytes.js';

// Numbers for a row that a lookup reads as text, at half the length of decimals with separators. A number is written
// least digit first, from `0` to `O`, but for its last digit, which runs from `P` to `o`.

const DIGIT_BITS = 5;
const DIGITS = 1 << DIGIT_BITS;
const FIRST_DIGIT = 48;
const FIRST_LAST_DIGIT = FIRST_DIGIT + DIGITS;

export const MAX_NUMBER_BYTES = 7;

export function writeNumber(writer: RowWriter, value: number): void {
  let rest = value;
  for (; rest >= DIGITS; rest >>>= DIGIT_BITS) writer.byte(FIRST_DIGIT + (rest & (DIGITS - 1)));
  writer.byte(FIRST_LAST_DIGIT + rest);
}

/** For a number below 1,024, such as a stem's, from the two bytes at its start, the first being the low one. */
export const shortNumberBytes = (bytes: number): number => ((bytes & 255) < FIRST_LAST_DIGIT ? 2 : 1);
export const shortNumber = (bytes: number): number =>
  (bytes & 255) < FIRST_LAST_DIGIT
    ? (bytes & 255) - FIRST_DIGIT + ((bytes >> 8) - FIRST_LAST_DIGIT) * DIGITS
    : (bytes & 255) - FIRST_LAST_DIGIT;

export class NumberReader {
  constructor(
    private readonly row: string | Uint8Array,
    public at = 0,
  ) {}

  /** Goes to the start of the number that ends here, which follows another. */
  back(): this {
    const { row } = this;
    let at = this.at - 1;
    while (at > 0 && (typeof row === 'string' ? row.charCodeAt(at - 1) : row[at - 1]!) < FIRST_LAST_DIGIT) at--;
    this.at = at;
    return this;
  }

  /** Passes over so many numbers. */
  skip(count: number): this {
    const { row } = this;
    let { at } = this;
    for (let left = count; left > 0 && at < row.length; at++)
      left -= ((typeof row === 'string' ? row.charCodeAt(at) : row[at]!) - FIRST_DIGIT) >> DIGIT_BITS;
    this.at = at;
    return this;
  }

  next(): number {
    const { row } = this;
    let { at } = this;
    let value = 0;
    for (let shift = 0, digit = 0; digit < DIGITS && at < row.length; shift += DIGIT_BITS) {
      digit = (typeof row === 'string' ? row.charCodeAt(at++) : row[at++]!) - FIRST_DIGIT;
      value |= (digit & (DIGITS - 1)) << shift;
    }
    this.at = at;
    return value;
  }
}
