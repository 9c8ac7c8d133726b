import { release } from './release.js';

// Rows are three non-negative integers each, and places in them count integers.

const RADIX_BITS = 11;
const INSERTION_SORT_ROWS = 48;
/** More rows than this do not fit in the processor's cache, and are first split into parts that do. */
const CACHED_ROWS = 1 << 16;
const SPLIT_BITS = 9;

const bucketStarts = new Int32Array(1 << RADIX_BITS);

export function compareRows(a: Int32Array, aAt: number, b: Int32Array, bAt: number): number {
  return a[aAt]! - b[bAt]! || a[aAt + 1]! - b[bAt + 1]! || a[aAt + 2]! - b[bAt + 2]!;
}

function copyRow(from: Int32Array, fromAt: number, to: Int32Array, toAt: number): void {
  to[toAt] = from[fromAt]!;
  to[toAt + 1] = from[fromAt + 1]!;
  to[toAt + 2] = from[fromAt + 2]!;
}

/** Sorts in place and drops repeats. It gives how many rows are left. */
export function sortRows(data: Int32Array, count: number): number {
  let ordered = 3;
  while (ordered < count * 3 && compareRows(data, ordered - 3, data, ordered) < 0) ordered += 3;
  if (ordered >= count * 3) return count;
  const spare = new Int32Array(count > INSERTION_SORT_ROWS ? count * 3 : 0);
  sortRange(data, spare, 0, count * 3, 0);
  release(spare);
  return dropRepeats(data, count * 3) / 3;
}

function dropRepeats(data: Int32Array, end: number): number {
  let kept = 3;
  for (let at = 3; at < end; at += 3)
    if (compareRows(data, at, data, kept - 3) !== 0) copyRow(data, at, data, (kept += 3) - 3);
  return kept;
}

/** The rows agree in the columns before this one. */
function sortRange(data: Int32Array, spare: Int32Array, start: number, end: number, column: number): void {
  if (end - start <= INSERTION_SORT_ROWS * 3) return insertionSort(data, start, end);
  const bits = unsortedBits(data, start, end, column);
  const isSplit = end - start > CACHED_ROWS * 3 && bits > RADIX_BITS;
  const shift = isSplit ? bits - SPLIT_BITS : 0;
  if (bits > 0) radixSort(data, spare, start, end, column, shift, bits);
  if (column === 2 && !isSplit) return;
  for (let runStart = start, at = start + 3; at <= end; at += 3) {
    if (at < end && (data[at + column]! ^ data[runStart + column]!) >>> shift === 0) continue;
    if (at - runStart > 3) sortRange(data, spare, runStart, at, isSplit ? column : column + 1);
    runStart = at;
  }
}

/** How many of a column's low bits need sorting by. */
function unsortedBits(data: Int32Array, start: number, end: number, column: number): number {
  let differing = 0;
  let descents = 0;
  for (let at = start + 3 + column; at < end; at += 3) {
    differing |= data[at]! ^ data[at - 3]!;
    descents |= data[at]! - data[at - 3]!;
  }
  return descents < 0 ? 32 - Math.clz32(differing) : 0;
}

function insertionSort(data: Int32Array, start: number, end: number): void {
  for (let next = start + 3; next < end; next += 3) {
    const a = data[next]!;
    const b = data[next + 1]!;
    const c = data[next + 2]!;
    let at = next;
    for (; at > start && (data[at - 3]! - a || data[at - 2]! - b || data[at - 1]! - c) > 0; at -= 3) {
      copyRow(data, at - 3, data, at);
    }
    data[at] = a;
    data[at + 1] = b;
    data[at + 2] = c;
  }
}

/** By the bits of one column from `low` up to `high`, least digit first. */
function radixSort(
  data: Int32Array,
  spare: Int32Array,
  start: number,
  end: number,
  column: number,
  low: number,
  high: number,
): void {
  const width = Math.ceil((high - low) / Math.ceil((high - low) / RADIX_BITS));
  const rows = data.subarray(start, end);
  let [from, to] = [rows, spare.subarray(0, end - start)];
  for (let shift = low; shift < high; shift += width) {
    distribute(from, to, column, shift, (1 << width) - 1);
    [from, to] = [to, from];
  }
  if (from !== rows) rows.set(from);
}

function distribute(from: Int32Array, to: Int32Array, column: number, shift: number, mask: number): void {
  bucketStarts.fill(0, 0, mask + 1);
  countDigits(from, column, shift, mask);
  for (let bucket = 0, at = 0; bucket <= mask; bucket++) {
    const size = bucketStarts[bucket]!;
    bucketStarts[bucket] = at;
    at += size;
  }
  for (let at = 0; at < from.length; at += 3)
    copyRow(from, at, to, (bucketStarts[(from[at + column]! >>> shift) & mask]! += 3) - 3);
}

function countDigits(rows: Int32Array, column: number, shift: number, mask: number): void {
  for (let at = column; at < rows.length; at += 3) bucketStarts[(rows[at]! >>> shift) & mask]! += 3;
}
