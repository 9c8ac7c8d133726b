import { type Span, spanOf, viewOf } from '../../collections/spans.js';
import { looksLikeList } from '../tables/cells.js';
import { APOSTROPHE, BACKSLASH, QUOTE, SPACE } from './bytes.js';

/** An identifier in a row. Its span is its text, and `from` and `to` are where it is written, escapes included. */
export interface Value extends Span {
  from: number;
  to: number;
  /** The bounds of its cell, where that has no quotes around it and a new value may need them. Otherwise -1. */
  cellFrom: number;
  cellTo: number;
}

/** Puts text in place of the bytes from `from` to `to`, which are equal for an insertion. */
export interface Edit {
  from: number;
  to: number;
  text: Span;
}

/** Leaves a row or cell as it is, and says why. */
export type Skip = (cause: string) => void;

const [COMMA, LESS_THAN, GREATER_THAN, LOWER_A] = [0x2c, 0x3c, 0x3e, 0x61];
const WITHIN_URI = /^(?:_[^\s:]|%20|\d\d?-[A-Z][a-z])/;
/** Around a list, as Python, JSON and PostgreSQL write it. */
const [OPEN_BRACKET, OPEN_BRACE] = [0x5b, 0x7b];
const MAY_SEPARATE = new Uint8Array(256);
for (const byte of Buffer.from('|;, \t\r\n\\')) MAY_SEPARATE[byte] = 1;

/** At either end of a value, it is no padding, and opens no quotes or brackets. */
const isBare = (byte = 0): boolean => byte > APOSTROPHE && byte < 0x80 && byte !== LESS_THAN;

function mayHoldSeparator(view: DataView, from: number, to: number): boolean {
  let found = 0;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const word = view.getInt32(at, true);
    found |= MAY_SEPARATE[word & 255]! | MAY_SEPARATE[(word >>> 8) & 255]!;
    found |= MAY_SEPARATE[(word >>> 16) & 255]! | MAY_SEPARATE[word >>> 24]!;
  }
  for (; at < to; at++) found |= MAY_SEPARATE[view.getUint8(at)]!;
  return found !== 0;
}

/** The comma of `…/Paris,_Texas` or `…/1,4-Dioxane` separates nothing, and neither does one inside a quoted item. */
function nextSeparator(text: Buffer, separator: Buffer, start: number): number {
  let next = text.indexOf(separator, start);
  if (next < 0 || separator.length > 1 || separator[0] !== COMMA) return next;
  const opening = text[start] === SPACE ? start + 1 : start;
  if (text[opening] === APOSTROPHE || text[opening] === LESS_THAN) {
    const end = text.indexOf(text[opening] === APOSTROPHE ? APOSTROPHE : GREATER_THAN, opening + 1) + 1;
    if (end > next && (end === text.length || text[end] === COMMA)) return text.indexOf(COMMA, end);
  }
  // Most items start with a letter, which spares making a string.
  while (next >= 0 && text[next + 1]! < LOWER_A && WITHIN_URI.test(text.toString('latin1', next + 1, next + 6)))
    next = text.indexOf(COMMA, next + 1);
  return next;
}

/** The values in some rows, and the text to be added to those rows. Only a value costs an object. */
export class FoundValues {
  readonly values: Value[] = [];
  readonly additions: Edit[] = [];
  readonly view: DataView;

  constructor(
    readonly bytes: Buffer,
    private readonly listSeparator: Buffer | undefined,
    private readonly skip: Skip,
  ) {
    this.view = viewOf(bytes);
  }

  /** Takes the text of a cell or a JSON string, which is one value or a list. */
  addText(from: number, to: number, kind: 'bare' | 'quoted' | 'json'): void {
    const { bytes, listSeparator } = this;
    const cellFrom = kind === 'bare' ? from : -1;
    const cellTo = kind === 'bare' ? to : -1;
    // In ASCII, each closing sign is two after its opening one.
    const first = listSeparator && kind !== 'json' ? bytes[from] : undefined;
    if ((first === OPEN_BRACKET || first === OPEN_BRACE) && from < to && bytes[to - 1] === first + 2)
      [from, to] = [from + 1, to - 1];
    const text = listSeparator && bytes.subarray(0, to);
    for (let start = from; start < to;) {
      const next = text ? nextSeparator(text, listSeparator, start) : -1;
      const end = next < 0 ? to : next;
      this.addValue({ view: this.view, start, end, from: start, to: end, cellFrom, cellTo }, kind === 'json');
      start = end + (listSeparator?.length ?? 0);
    }
  }

  insert(at: number, text: string | Span): void {
    this.additions.push({ from: at, to: at, text: typeof text === 'string' ? spanOf(text) : text });
  }

  private addValue(value: Value, isJson: boolean): void {
    const { bytes } = this;
    if (
      isBare(bytes[value.from]) &&
      isBare(bytes[value.to - 1]) &&
      value.from < value.to &&
      !mayHoldSeparator(this.view, value.from, value.to)
    )
      return void this.values.push(value);
    this.trim(value);
    const isDoubled = (at: number): boolean => bytes[at] === QUOTE && bytes[at + 1] === QUOTE;
    if (value.to - value.from > 4 && isDoubled(value.from) && isDoubled(value.to - 2))
      [value.from, value.to] = [value.from + 1, value.to - 1];
    if (!this.unwrap(value, QUOTE, QUOTE)) this.unwrap(value, APOSTROPHE, APOSTROPHE);
    // As on import, angle brackets say that this is one URI, whatever it holds.
    const isOne = this.unwrap(value, LESS_THAN, GREATER_THAN);
    const { from, to } = value;
    if (from === to) return;
    value.start = from;
    value.end = to;

    if (mayHoldSeparator(this.view, from, to)) {
      let text = bytes.toString('utf8', from, to);
      if (isJson && bytes.subarray(from, to).includes(BACKSLASH)) {
        const unescaped = jsonString(text);
        if (unescaped === undefined) return this.skip('a string has an escape that JSON does not allow');
        Object.assign(value, spanOf((text = unescaped)));
      }
      if (!isOne && looksLikeList(text)) {
        return this.skip(
          this.listSeparator
            ? 'it looks like a list with another separator than --separator gives'
            : "it looks like a list. Give its separator, as in --separator '|'",
        );
      }
    }
    this.values.push(value);
  }

  /** Leaves out white space, and the no-break spaces that text copied from a page brings along. */
  private trim(value: Value): void {
    const { bytes } = this;
    const isNoBreakSpace = (at: number): boolean => bytes[at] === 0xc2 && bytes[at + 1] === 0xa0;
    while (value.from < value.to && (bytes[value.from]! <= 0x20 || isNoBreakSpace(value.from)))
      value.from += bytes[value.from]! <= 0x20 ? 1 : 2;
    while (value.from < value.to && (bytes[value.to - 1]! <= 0x20 || isNoBreakSpace(value.to - 2)))
      value.to -= bytes[value.to - 1]! <= 0x20 ? 1 : 2;
  }

  private unwrap(value: Value, open: number, close: number): boolean {
    const { bytes } = this;
    if (bytes[value.from] !== open || value.to - value.from < 2 || bytes[value.to - 1] !== close) return false;
    if (bytes.indexOf(close, value.from + 1) !== value.to - 1) return false;
    value.from++;
    value.to--;
    this.trim(value);
    return true;
  }
}

/** What the text between a JSON string's quotes stands for. */
export function jsonString(escaped: string): string | undefined {
  try {
    return JSON.parse(`"${escaped}"`) as string;
  } catch {
    return undefined;
  }
}
