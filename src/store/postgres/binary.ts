// PostgreSQL's binary forms of an array and of COPY data, which spare both ends escaping and number parsing.
// https://www.postgresql.org/docs/15/sql-copy.html

const TYPE_IDS = { bytea: 17, bigint: 20, integer: 23, text: 25 };
const COPY_HEADER = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const ARRAY_HEADER_BYTES = 20;

export interface Column {
  type: keyof typeof TYPE_IDS;
  length: number;
  /** Of all values together. */
  bytes: number;
  /** Writes one value, and gives its size. */
  write(target: Buffer, at: number, row: number): number;
}

export const keyColumn = (keys: ArrayLike<number>): Column => ({
  type: 'bigint',
  length: keys.length,
  bytes: keys.length * 8,
  write(target, at, row) {
    target.writeInt32BE(Math.floor(keys[row]! / 2 ** 32), at);
    target.writeUInt32BE(keys[row]! >>> 0, at + 4);
    return 8;
  },
});

/** The keys of (hash, node, cluster) triples. They do not fit a JavaScript number. */
export const nameKeyColumn = (names: Int32Array): Column => ({
  type: 'bigint',
  length: names.length / 3,
  bytes: (names.length / 3) * 8,
  write(target, at, row) {
    target.writeInt32BE(names[row * 3]!, at);
    target.writeInt32BE(names[row * 3 + 1]!, at + 4);
    return 8;
  },
});

export const integerColumn = (length: number, valueAt: (row: number) => number): Column => ({
  type: 'integer',
  length,
  bytes: length * 4,
  write: (target, at, row) => target.writeInt32BE(valueAt(row), at) - at,
});

export const dataColumn = (type: 'text' | 'bytea', values: readonly (string | Uint8Array)[]): Column => ({
  type,
  length: values.length,
  bytes: values.reduce((sum, value) => sum + Buffer.byteLength(value), 0),
  write(target, at, row) {
    const value = values[row]!;
    if (typeof value === 'string') return target.write(value, at);
    target.set(value, at);
    return value.length;
  },
});

function writeField(target: Buffer, at: number, column: Column, row: number): number {
  const size = column.write(target, at + 4, row);
  return target.writeInt32BE(size, at) + size;
}

export function encodeArray(column: Column): Buffer {
  const target = Buffer.allocUnsafe(ARRAY_HEADER_BYTES + column.length * 4 + column.bytes);
  const [dimensions, hasNulls, firstIndex] = [1, 0, 1];
  let at = 0;
  for (const field of [dimensions, hasNulls, TYPE_IDS[column.type], column.length, firstIndex]) {
    at = target.writeInt32BE(field, at);
  }
  for (let row = 0; row < column.length; row++) at = writeField(target, at, column, row);
  return target;
}

export const keyArray = (keys: ArrayLike<number>): Buffer => encodeArray(keyColumn(keys));

export function encodeCopy(first: Column, second: Column): Buffer {
  const target = Buffer.allocUnsafe(COPY_HEADER.length + first.length * 10 + first.bytes + second.bytes + 2);
  let at = COPY_HEADER.copy(target);
  for (let row = 0; row < first.length; row++) {
    at = target.writeInt16BE(2, at);
    at = writeField(target, at, first, row);
    at = writeField(target, at, second, row);
  }
  target.writeInt16BE(-1, at);
  return target;
}
