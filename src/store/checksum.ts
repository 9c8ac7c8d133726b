import { findByte, viewOf } from '../collections/spans.js';
import { type BinaryTable, type Data, type Row, ROW_END } from './contract.js';
import { damagedTable } from './damage.js';
import { pack, type PackedRows } from './packed-rows.js';
import { EMPTY_BLOCK, isTextTable, type Table } from './tables.js';

// A stored row ends with a 30-bit checksum of its key and its bytes, as five printable characters, since some rows
// are text. It is not zlib's CRC because calling that costs several times as much as hashing a usual row here.

export const CHECKSUM_BYTES = 5;
const FIRST_DIGIT = 48;

/** A lookup reads `clusters` without their keys. */
const seedOf = (table: Table, key: number): number => (table === 'clusters' ? 0 : key ^ (key / 2 ** 32));
const digitOf = (sum: number, place: number): number => FIRST_DIGIT + ((sum >>> (place * 6)) & 63);

function sumOf(view: DataView, start: number, end: number, seed: number): number {
  let sum = Math.imul(seed + 1, 0x85ebca6b) ^ (end - start);
  let at = start;
  for (; at + 4 <= end; at += 4) {
    sum = Math.imul(sum ^ view.getInt32(at, true), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  for (; at < end; at++) sum = Math.imul(sum ^ view.getUint8(at), 0x9e3779b1);
  return Math.imul(sum ^ (sum >>> 16), 0x85ebca6b) >>> 2;
}

function endsWithSum(view: DataView, start: number, length: number, seed: number): boolean {
  const end = start + length - CHECKSUM_BYTES;
  if (end < start) return false;
  const sum = sumOf(view, start, end, seed);
  for (let place = 0; place < CHECKSUM_BYTES; place++)
    if (view.getUint8(end + place) !== digitOf(sum, place)) return false;
  return true;
}

const scratch = Buffer.allocUnsafeSlow(1 << 16);
const scratchView = new DataView(scratch.buffer);

/** Gives `use` the text as UTF-8. */
function withBytes<T>(
  text: string,
  seed: number,
  use: (view: DataView, start: number, length: number, seed: number) => T,
): T {
  if (text.length * 3 <= scratch.length) return use(scratchView, 0, scratch.write(text), seed);
  const { buffer, byteOffset, length } = Buffer.from(text);
  return use(new DataView(buffer), byteOffset, length, seed);
}

function textWithChecksum(text: string, seed: number): string {
  const sum = withBytes(text, seed, (view, start, length) => sumOf(view, start, start + length, seed));
  return (
    text + String.fromCharCode(digitOf(sum, 0), digitOf(sum, 1), digitOf(sum, 2), digitOf(sum, 3), digitOf(sum, 4))
  );
}

/** The row without its checksum, or undefined if it does not fit it. */
export const verifiedText = (stored: string, seed = 0): string | undefined =>
  withBytes(stored, seed, endsWithSum) ? stored.slice(0, -CHECKSUM_BYTES) : undefined;

export function withChecksums<T extends Table>(table: T, rows: readonly Row<T>[]): Row<T>[] | PackedRows {
  if (!isTextTable(table)) return packWithChecksums(table, rows as readonly Row<BinaryTable>[]);
  return rows.map(([key, text]) => [key, textWithChecksum(text as string, seedOf(table, key)) as Data<T>]);
}

function packWithChecksums(table: Table, rows: readonly Row<BinaryTable>[]): PackedRows {
  const packed = pack(rows, CHECKSUM_BYTES);
  const { keys, ends } = packed;
  const view = new DataView(packed.bytes);
  for (let row = 0, start = 0; row < keys.length; start = ends[row++]!) {
    const end = ends[row]! - CHECKSUM_BYTES;
    const sum = sumOf(view, start, end, seedOf(table, keys[row]!));
    for (let place = 0; place < CHECKSUM_BYTES; place++) view.setUint8(end + place, digitOf(sum, place));
  }
  return packed;
}

/** Gives a function for one batch of stored rows. It takes off each checksum, and throws `storage-damaged` for a wrong one. */
export function verifier<T extends Table>(table: T): (key: number, stored: unknown) => Data<T> {
  const isText = isTextTable(table);
  let buffer: ArrayBufferLike | undefined;
  let view: DataView;
  return (key, stored) => {
    const seed = seedOf(table, key);
    if (isText && typeof stored === 'string') {
      const text = verifiedText(stored, seed);
      if (text !== undefined) return text as Data<T>;
    } else if (stored instanceof Uint8Array) {
      if (stored.buffer !== buffer) view = new DataView((buffer = stored.buffer));
      if (endsWithSum(view, stored.byteOffset, stored.length, seed))
        return stored.subarray(0, -CHECKSUM_BYTES) as Data<T>;
    }
    throw damagedTable(table, `row ${key} does not fit its checksum`);
  };
}

/** For `joinedClusters`. It turns each checksum into `ROW_END`s, and throws `storage-damaged` for a wrong one. */
export function verifiedClusters(rows: Uint8Array): Uint8Array {
  const view = viewOf(rows);
  for (let start = 0, end: number; start < rows.length; start = end + 1) {
    end = findByte(view, ROW_END, start, rows.length);
    if (!endsWithSum(view, start, end - start, seedOf('clusters', 0)))
      throw damagedTable('clusters', 'a row does not fit its checksum');
    for (let at = end - CHECKSUM_BYTES; at < end; at++) rows[at] = ROW_END;
  }
  return rows;
}

/** The key of a new table's `EMPTY_BLOCK`, and its stored bytes in hexadecimal, for a backend's SQL. */
export function storedEmptyBlock(table: Table): [key: number, hex: string] {
  return [EMPTY_BLOCK[0], Buffer.from(packWithChecksums(table, [EMPTY_BLOCK]).bytes).toString('hex')];
}
