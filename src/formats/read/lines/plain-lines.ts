import { XSD } from '../../../common/vocabulary.js';
import { blankEnd, iriEnd, languageEnd, NOT_PLAIN, stringEnd } from './plain-terms.js';
import { afterLineEnd, isLineEnd } from './whole-lines.js';

const TAB = 0x09;
const SPACE = 0x20;
const QUOTE = 0x22;
const DOT = 0x2e;
const OPEN = 0x3c;
const CLOSE = 0x3e;
const AT = 0x40;
const CARET = 0x5e;
const UNDERSCORE = 0x5f;

const STRING_TYPE = Buffer.from(XSD.string);

/** Finds the terms of plain N-Triples and N-Quads lines in place, making no strings. */
export class PlainLines {
  readonly #view: DataView;
  /** The bounds of the last plain predicate. */
  #lastStart = 0;
  #lastEnd = 0;

  /** The last of the bytes is a line end. */
  constructor(
    private readonly bytes: Uint8Array,
    private readonly hasGraphs: boolean,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Writes the eight bounds of the line at `start` from `slot` on. Returns where the next line starts, or NOT_PLAIN. */
  scan(start: number, bounds: Int32Array, slot: number): number {
    const { bytes } = this;
    let at = this.#resource(this.#skipSpace(start), bounds, slot);
    if (at === NOT_PLAIN || bytes[at] !== OPEN) return NOT_PLAIN;
    at = this.#predicate(at, bounds, slot + 2);
    if (at === NOT_PLAIN) return NOT_PLAIN;
    at = bytes[at] === QUOTE ? this.#literal(at, bounds, slot + 4) : this.#resource(at, bounds, slot + 4);
    if (at === NOT_PLAIN) return NOT_PLAIN;
    if (this.hasGraphs && bytes[at] !== DOT) at = this.#resource(at, bounds, slot + 6);
    else bounds[slot + 6] = bounds[slot + 7] = 0;
    if (at === NOT_PLAIN || bytes[at] !== DOT) return NOT_PLAIN;
    at = this.#skipSpace(at + 1);
    return isLineEnd(bytes[at]) ? afterLineEnd(bytes, at) : NOT_PLAIN;
  }

  /** Most lines have the predicate of the line before. Such a line gets the same bounds, and needs no second check. */
  #predicate(start: number, bounds: Int32Array, slot: number): number {
    const length = this.#lastEnd - this.#lastStart;
    if (length >= 4 && this.bytes[start + 1 + length] === CLOSE && this.#repeats(this.#lastStart, start + 1, length)) {
      bounds[slot] = this.#lastStart;
      bounds[slot + 1] = this.#lastEnd;
      return this.#skipSpace(start + length + 2);
    }
    const next = this.#resource(start, bounds, slot);
    if (next !== NOT_PLAIN) [this.#lastStart, this.#lastEnd] = [bounds[slot]!, bounds[slot + 1]!];
    return next;
  }

  /** From the end, where IRIs differ. `length` is at least 4. */
  #repeats(first: number, second: number, length: number): boolean {
    const view = this.#view;
    for (let at = length - 4; at > 0; at -= 4)
      if (view.getInt32(first + at, true) !== view.getInt32(second + at, true)) return false;
    return view.getInt32(first, true) === view.getInt32(second, true);
  }

  /** Like `#literal`, returns where the next token starts. */
  #resource(start: number, bounds: Int32Array, slot: number): number {
    const { bytes } = this;
    const isIri = bytes[start] === OPEN;
    if (!isIri && bytes[start] !== UNDERSCORE) return NOT_PLAIN;
    const end = isIri ? iriEnd(bytes, this.#view, start + 1) : blankEnd(bytes, start);
    if (end === NOT_PLAIN) return NOT_PLAIN;
    // Where a label and the next term touch, the grammar decides where one ends.
    if (!isIri && bytes[end] !== SPACE && bytes[end] !== TAB) return NOT_PLAIN;
    bounds[slot] = isIri ? start + 1 : start;
    bounds[slot + 1] = end;
    return this.#skipSpace(end + 1);
  }

  #literal(start: number, bounds: Int32Array, slot: number): number {
    const { bytes } = this;
    const quoted = stringEnd(bytes, this.#view, start);
    if (quoted === NOT_PLAIN) return NOT_PLAIN;
    let end = quoted;
    let isString = false;
    if (bytes[quoted] === AT) {
      end = languageEnd(bytes, quoted + 1);
      if (end === NOT_PLAIN) return NOT_PLAIN;
    } else if (bytes[quoted] === CARET && bytes[quoted + 1] === CARET && bytes[quoted + 2] === OPEN) {
      const close = iriEnd(bytes, this.#view, quoted + 3);
      if (close === NOT_PLAIN) return NOT_PLAIN;
      isString = close - (quoted + 3) === STRING_TYPE.length && this.#endsWith(close, STRING_TYPE);
      end = close + 1;
    }
    bounds[slot] = start;
    bounds[slot + 1] = isString ? quoted : end;
    return this.#skipSpace(end);
  }

  #endsWith(end: number, ending: Uint8Array): boolean {
    for (let back = 1; back <= ending.length; back++) {
      if (this.bytes[end - back] !== ending[ending.length - back]) return false;
    }
    return true;
  }

  #skipSpace(at: number): number {
    const { bytes } = this;
    while (bytes[at] === SPACE || bytes[at] === TAB) at++;
    return at;
  }
}
