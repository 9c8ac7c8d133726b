export function pushTo<Key, Value>(
  map: { get(key: Key): Value[] | undefined; set(key: Key, values: Value[]): unknown },
  key: Key,
  value: Value,
): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) pushTo(groups, keyOf(value), value);
  return groups;
}

export function addTo<Key>(
  counts: { get(key: Key): number | undefined; set(key: Key, count: number): unknown },
  key: Key,
  amount: number,
): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

const LONGEST_REMEMBERED = 256;

/** For a pure function of short texts that mostly repeat. It forgets them all once it has `most`. */
export function remembering<Result>(most: number, work: (text: string) => Result): (text: string) => Result {
  let results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    // After `clear`, V8 chains each table to the next, so that all results outlive the cheap collections.
    if (results.size === most) results = new Map();
    const result = work(text);
    if (text.length <= LONGEST_REMEMBERED) results.set(text, result);
    return result;
  };
}

/** Code unit order, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function* inSlices<T>(values: readonly T[], size: number): Generator<T[]> {
  for (let from = 0; from < values.length; from += size) yield values.slice(from, from + size);
}

/** A binary search: the first place from `low` on whose item is not `isBefore`. All those that are come first. */
export function placeAfter<T>(sorted: readonly T[], isBefore: (item: T) => boolean, low = 0): number {
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isBefore(sorted[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
