/** UTF-8 text where it lies. Bulk work passes these around, since making a string costs more than all else done to a term. */
export interface Span {
  view: DataView;
  start: number;
  end: number;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function spanOf(text: string): Span {
  const view = viewOf(Buffer.from(text));
  return { view, start: 0, end: view.byteLength };
}

export function textOf({ view, start, end }: Span): string {
  return Buffer.from(view.buffer, view.byteOffset + start, end - start).toString();
}

/** Gives where the copy ends in `target`. A call to `set` would cost more than this loop does for a URI. */
export function copyBytes(target: DataView, at: number, source: DataView, start: number, end: number): number {
  const shift = at - start;
  if (end - start < 4) {
    for (let from = start; from < end; from++) target.setUint8(from + shift, source.getUint8(from));
  } else {
    for (let from = start; from + 4 < end; from += 4) target.setInt32(from + shift, source.getInt32(from, true), true);
    target.setInt32(end - 4 + shift, source.getInt32(end - 4, true), true);
  }
  return end + shift;
}

/** How many bytes two texts start with in common, up to `limit`. */
export function commonLength(a: Span, b: Span, limit = 0x7fffffff): number {
  const most = Math.min(a.end - a.start, b.end - b.start, limit);
  let at = 0;
  while (at + 4 <= most && a.view.getInt32(a.start + at, true) === b.view.getInt32(b.start + at, true)) at += 4;
  while (at < most && a.view.getUint8(a.start + at) === b.view.getUint8(b.start + at)) at++;
  return at;
}

/** UTF-16 puts the characters that start with these two bytes after the astral ones. */
const inUnitOrder = (byte: number): number => (byte === 0xee || byte === 0xef ? byte + 0x10 : byte);

/** Code unit order, as strings compare. */
export function compareSpans(a: Span, b: Span): number {
  const common = commonLength(a, b);
  if (a.start + common === a.end || b.start + common === b.end) return a.end - a.start - (b.end - b.start);
  return inUnitOrder(a.view.getUint8(a.start + common)) - inUnitOrder(b.view.getUint8(b.start + common));
}

export const SPACES = 0x20202020;

/** Sets the top bit of the first of a word's four bytes that is the `repeated` one. It marks none before that. */
export const marksOf = (word: number, repeated: number): number =>
  ((word ^ repeated) - 0x01010101) & ~(word ^ repeated) & 0x80808080;

/** From 0 to 3. */
export const firstMarked = (marks: number): number => (31 - Math.clz32(marks & -marks)) >>> 3;

/** The place of the first such byte from `from` on, or else `end`. */
export function findByte(view: DataView, byte: number, from: number, end: number): number {
  const repeated = Math.imul(byte, 0x01010101);
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const marks = marksOf(view.getInt32(at, true), repeated);
    if (marks !== 0) return at + firstMarked(marks);
  }
  while (at < end && view.getUint8(at) !== byte) at++;
  return at;
}

/** How often a byte occurs from `from` to `end`. */
export function countByte(view: DataView, byte: number, from: number, end: number): number {
  const repeated = Math.imul(byte, 0x01010101);
  let count = 0;
  let at = from;
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true) ^ repeated;
    const marks = ~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
    count += Math.imul(marks >>> 7, 0x01010101) >>> 24;
  }
  for (; at < end; at++) if (view.getUint8(at) === byte) count++;
  return count;
}
