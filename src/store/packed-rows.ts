type BinaryRow = [key: number, data: Uint8Array];

/** Binary rows in one buffer, which crosses to another thread far faster than a buffer for each. */
export interface PackedRows {
  keys: Float64Array;
  ends: Float64Array;
  bytes: ArrayBuffer;
}

export const isPacked = (value: unknown): value is PackedRows =>
  (value as PackedRows | undefined)?.bytes instanceof ArrayBuffer;

export const isBinaryRows = (value: unknown): value is BinaryRow[] =>
  Array.isArray(value) && (value[0] as unknown[] | undefined)?.[1] instanceof Uint8Array;

/** Each row gets `room` more bytes at its end, for the caller to fill. */
export function pack(rows: readonly BinaryRow[], room = 0): PackedRows {
  const [keys, ends] = [new Float64Array(rows.length), new Float64Array(rows.length)];
  for (let row = 0, end = 0; row < rows.length; row++) {
    keys[row] = rows[row]![0];
    ends[row] = end += rows[row]![1].length + room;
  }
  const bytes = Buffer.allocUnsafeSlow(ends.at(-1) ?? 0);
  for (let row = 0, at = 0; row < rows.length; at = ends[row++]!) bytes.set(rows[row]![1], at);
  return { keys, ends, bytes: bytes.buffer };
}

/** Anything but packed rows comes back as it is. */
export function unpack<Other>(value: PackedRows | Other): BinaryRow[] | Other {
  if (!isPacked(value)) return value;
  const { keys, ends, bytes } = value;
  const rows: BinaryRow[] = [];
  for (let row = 0, at = 0; row < keys.length; at = ends[row++]!)
    rows.push([keys[row]!, new Uint8Array(bytes, at, ends[row]! - at)]);
  return rows;
}

/** The memory that a message can give away instead of having it copied. */
export const buffersOf = (value: unknown): ArrayBuffer[] => (isPacked(value) ? [value.bytes] : []);
