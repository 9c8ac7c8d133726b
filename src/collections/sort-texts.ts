import type { TextArena } from './text-arena.js';

const INSERTION_SORT_TEXTS = 12;
const buckets = new Int32Array(256);

const swapBytes = (word: number): number =>
  ((word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)) >>> 0;

/** Puts the places of distinct texts in the byte order of the texts. */
export function sortTexts(arena: TextArena, order: Int32Array): void {
  const keys = new Int32Array(order.length);
  const spare = new Int32Array(order.length * 2);
  // Ranges that agree on their first `depth` bytes, as (start, end, depth).
  const pending = [0, order.length, 0];
  while (pending.length > 0) {
    const depth = pending.pop()!;
    const end = pending.pop()!;
    const start = pending.pop()!;
    if (end - start <= INSERTION_SORT_TEXTS) insertionSort(arena, order, start, end, depth >>> 2);
    else partition(arena, order, keys, spare, start, end, depth, pending);
  }
}

function insertionSort(arena: TextArena, order: Int32Array, start: number, end: number, depth: number): void {
  for (let next = start + 1; next < end; next++) {
    const place = order[next]!;
    let at = next;
    for (; at > start; at--) {
      const differing = arena.firstDifference(order[at - 1]!, place, depth, 0x7fffffff);
      if (swapBytes(arena.wordAt(order[at - 1]!, differing)) < swapBytes(arena.wordAt(place, differing))) break;
      order[at] = order[at - 1]!;
    }
    order[at] = place;
  }
}

/** One step of a most-significant-byte radix sort. `keys` holds each text's current word, so texts are read once a word. */
function partition(
  arena: TextArena,
  order: Int32Array,
  keys: Int32Array,
  spare: Int32Array,
  start: number,
  end: number,
  from: number,
  pending: number[],
): void {
  let depth = from;
  if ((depth & 3) === 0) {
    const shared = sharedWords(arena, order, start, end, depth >>> 2);
    for (let at = start; at < end; at++) keys[at] = arena.wordAt(order[at]!, shared);
    depth = shared * 4;
  }
  const shift = (depth & 3) * 8;
  let low = 255;
  let high = 0;
  for (let at = start; at < end; at++) {
    const byte = (keys[at]! >>> shift) & 255;
    buckets[byte]!++;
    if (byte < low) low = byte;
    if (byte > high) high = byte;
  }
  for (let byte = low, at = start; byte <= high; byte++) {
    const size = buckets[byte]!;
    if (size > 1) pending.push(at, at + size, depth + 1);
    buckets[byte] = at;
    at += size;
  }
  if (low < high) {
    for (let at = start; at < end; at++) {
      const to = buckets[(keys[at]! >>> shift) & 255]!++ * 2;
      spare[to] = order[at]!;
      spare[to + 1] = keys[at]!;
    }
    for (let at = start; at < end; at++) {
      order[at] = spare[at * 2]!;
      keys[at] = spare[at * 2 + 1]!;
    }
  }
  buckets.fill(0, low, high + 1);
}

/** How many words the texts of a range have in common. */
function sharedWords(arena: TextArena, order: Int32Array, start: number, end: number, known: number): number {
  let shared = 0x7fffffff;
  for (let at = start + 1; at < end && shared > known; at++)
    shared = arena.firstDifference(order[start]!, order[at]!, known, shared);
  return shared;
}
