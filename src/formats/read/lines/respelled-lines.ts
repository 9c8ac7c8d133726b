import { PlainLines } from './plain-lines.js';
import { isScalar, NOT_PLAIN, utf8Length } from './plain-terms.js';
import { LF } from './whole-lines.js';

const QUOTE = 0x22;
const AT = 0x40;
const BACKSLASH = 0x5c;
const SHORT_MARK = 0x75;
const LONG_MARK = 0x55;

const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  /[\da-f]/i.test(String.fromCharCode(byte)) ? parseInt(String.fromCharCode(byte), 16) : -1,
);
/** For each byte that a language tag may have: the same in lower case. */
const IN_TAG = Uint8Array.from({ length: 128 }, (_, byte) =>
  /[a-z\d-]/i.test(String.fromCharCode(byte)) ? String.fromCharCode(byte).toLowerCase().charCodeAt(0) : 0,
);

/** The character that these hexadecimal digits give, if it is beyond ASCII. Otherwise 0. */
function escapedPoint(bytes: Uint8Array, start: number, digits: number): number {
  let point = 0;
  for (let at = start; at < start + digits; at++) {
    const value = HEX_VALUES[bytes[at]!]!;
    if (value < 0) return 0;
    point = point * 16 + value;
  }
  return point >= 0x80 && isScalar(point) ? point : 0;
}

/** Gives where the character ends. */
function putUtf8(target: Uint8Array, at: number, point: number): number {
  const more = utf8Length(point) - 1;
  target[at++] = (0xff80 >> more) | (point >> (6 * more));
  for (let left = more - 1; left >= 0; left--) target[at++] = 0x80 | ((point >> (6 * left)) & 0x3f);
  return at;
}

/**
 * Many dumps escape every character beyond ASCII, or have capitals in language tags. Such a line is plain once it is
 * copied without those, and that is several times as fast as parsing it.
 */
export class RespelledLines {
  readonly #copies: Buffer;
  readonly #plain: PlainLines;
  #length = 0;

  constructor(
    private readonly bytes: Uint8Array,
    hasGraphs: boolean,
  ) {
    this.#plain = new PlainLines((this.#copies = Buffer.alloc(bytes.length)), hasGraphs);
  }

  /** The bounds count as if this came right after `bytes`. */
  get copies(): Buffer {
    return this.#copies.subarray(0, this.#length);
  }

  /** Like that of `PlainLines`, for a line that ends at `end`. Gives whether its copy is plain. */
  scan(start: number, end: number, bounds: Int32Array, slot: number): boolean {
    const from = this.#length;
    this.#copy(start, end);
    if (this.#plain.scan(from, bounds, slot) === NOT_PLAIN) return false;
    for (let at = slot; at < slot + 8; at++) bounds[at]! += this.bytes.length;
    return true;
  }

  #copy(start: number, end: number): void {
    const [bytes, copies] = [this.bytes, this.#copies];
    let to = this.#length;
    for (let at = start, isInString = false; at < end;) {
      const byte = (copies[to++] = bytes[at++]!);
      if (byte === BACKSLASH && at < end) {
        const digits = bytes[at] === SHORT_MARK ? 4 : bytes[at] === LONG_MARK ? 8 : 0;
        const point = escapedPoint(bytes, at + 1, digits);
        if (point === 0) copies[to++] = bytes[at++]!;
        else [to, at] = [putUtf8(copies, to - 1, point), at + 1 + digits];
      } else if (byte === QUOTE) {
        isInString = !isInString;
        if (isInString || bytes[at] !== AT) continue;
        for (copies[to++] = bytes[at++]!; IN_TAG[bytes[at]!];) copies[to++] = IN_TAG[bytes[at++]!]!;
      }
    }
    copies[to] = LF;
    this.#length = to + 1;
  }
}
