import { release } from './release.js';

// Rows are three non-negative integers each, and places in them count integers.

const MOST_RADIX_BITS = 14;
const INSERTION_SORT_ROWS = 32;
/** More rows than this do not fit in the processor's cache, and are first split into a few parts that do. */
const CACHED_ROWS = 1 << 16;
const SPLIT_BITS = 9;

const bucketStarts = new Int32Array(1 << MOST_RADIX_BITS);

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

/** Most significant digit first. The rows agree in the columns before this one. */
function sortRange(data: Int32Array, spare: Int32Array, start: number, end: number, column: number): void {
  const count = (end - start) / 3;
  if (count <= INSERTION_SORT_ROWS) return insertionSort(data, start, end);
  const bits = unsortedBits(data, start, end, column);
  const width = Math.min(bits, count > CACHED_ROWS ? SPLIT_BITS : Math.min(33 - Math.clz32(count), MOST_RADIX_BITS));
  const shift = bits - width;
  if (width > 0) distribute(data, spare, start, end, column, shift, (1 << width) - 1);
  if (column === 2 && shift === 0) return;
  // Short runs of one digit are left to one insertion sort, which costs little where nearly all is in order.
  let unsorted = start;
  for (let at = start; (at = nextLongRun(data, at, end, column, shift)) < end; unsorted = at) {
    const runStart = at;
    at = endOfRun(data, runStart, end, column, shift);
    insertionSort(data, unsorted, runStart);
    sortRange(data, spare, runStart, at, shift > 0 ? column : column + 1);
  }
  insertionSort(data, unsorted, end);
}

/** The first place from which more rows than an insertion sort should take have one digit, or else `end`. */
function nextLongRun(data: Int32Array, from: number, end: number, column: number, shift: number): number {
  const reach = INSERTION_SORT_ROWS * 3;
  for (let at = from + column; at + reach < end; at += 3)
    if ((data[at]! ^ data[at + reach]!) >>> shift === 0) return at - column;
  return end;
}

function endOfRun(data: Int32Array, start: number, end: number, column: number, shift: number): number {
  let at = start + 3;
  while (at < end && (data[at + column]! ^ data[start + column]!) >>> shift === 0) at += 3;
  return at;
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

/** Puts a range in the order of one digit of a column. */
function distribute(
  data: Int32Array,
  spare: Int32Array,
  start: number,
  end: number,
  column: number,
  shift: number,
  mask: number,
): void {
  countDigits(data, start + column, end, shift, mask);
  startBuckets(mask);
  for (let at = start; at < end; at += 3)
    copyRow(data, at, spare, (bucketStarts[(data[at + column]! >>> shift) & mask]! += 3) - 3);
  data.set(spare.subarray(0, end - start), start);
}

function countDigits(data: Int32Array, first: number, end: number, shift: number, mask: number): void {
  bucketStarts.fill(0, 0, mask + 1);
  for (let at = first; at < end; at += 3) bucketStarts[(data[at]! >>> shift) & mask]! += 3;
}

function startBuckets(last: number): void {
  for (let bucket = 0, at = 0; bucket <= last; bucket++) {
    const size = bucketStarts[bucket]!;
    bucketStarts[bucket] = at;
    at += size;
  }
}
