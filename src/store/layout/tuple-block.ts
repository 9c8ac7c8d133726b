import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { BinaryTable, Row } from '../contract.js';
import { cutShort, MAX_VARINT_BYTES, RowReader, RowWriter } from './row-bytes.js';

// A block holds the tuples of a range of keys. It is stored under the last, and starts with the first, so the blocks of
// a table cover every key once and a missing one leaves a gap. Each number of a tuple is a difference from the tuple before.

export type Block = Row<BinaryTable>;

const KEYS_PER_FIRST = 2 ** 22;

/** The first column and as much of the second as fits in 53 bits. Tuples with one key stay in one block. */
export const keyOf = (a: number, b: number): number => a * KEYS_PER_FIRST + (b >>> 9);

const writer = new RowWriter();
const decoded = new Tuples();

export function encodeBlock(firstKey: number, tuples: ReadonlyTuples, from: number, to: number): Uint8Array {
  writer.begin((2 + (to - from) * 3) * MAX_VARINT_BYTES);
  writer.varint(Math.floor(firstKey / KEYS_PER_FIRST));
  writer.varint(firstKey % KEYS_PER_FIRST);
  writer.differences(tuples.data, from * 3, to * 3, 3);
  return writer.finish();
}

const readKey = (reader: RowReader): number => reader.varint() * KEYS_PER_FIRST + reader.varint();

export const firstKeyOf = ([, bytes]: Block): number => readKey(new RowReader(bytes));

/** The list is good until the next call. */
export function readTuples(reader: RowReader): ReadonlyTuples {
  if (decoded.data.length < reader.rest) decoded.data = new Int32Array(reader.rest);
  const count = reader.done ? 0 : reader.sums(decoded.data, 3);
  if (count % 3 !== 0) throw cutShort();
  decoded.length = count / 3;
  return decoded;
}

/** The list is good until the next call. */
export function decodeBlock([, bytes]: Block): ReadonlyTuples {
  const reader = new RowReader(bytes);
  readKey(reader);
  return readTuples(reader);
}
