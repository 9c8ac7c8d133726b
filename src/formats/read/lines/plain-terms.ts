import { SUB_DELIMS, UNRESERVED } from '../../../uri/syntax/characters.js';
import { MAX_URI_LENGTH } from '../../../uri/index.js';

// A plain term is certainly valid and storable, and its bytes are already its term text. Each function takes the offset
// where a term starts and returns the offset where it ends, or NOT_PLAIN. The bytes end in a line end, which stops
// every loop.

export const NOT_PLAIN = -1;

const QUOTE = 0x22;
const HASH = 0x23;
const PERCENT = 0x25;
const HYPHEN = 0x2d;
const SLASH = 0x2f;
const COLON = 0x3a;
const CLOSE = 0x3e;
const QUESTION = 0x3f;
const BACKSLASH = 0x5c;
const LOWER_S = 0x73;

const word = (text: string): number => Buffer.from(text).readInt32LE();
const HTTP = word('http');
const TO_AUTHORITY = word('p://');
const TO_SECURE_AUTHORITY = word('s://');
const SHORTEST_IRI = 'http://a>'.length;

function byteSet(characters: string): Uint8Array {
  const member = new RegExp(`[${characters}]`);
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(member.test(String.fromCharCode(byte))));
}

/** Tells of two bytes at once whether both are in the set. */
function pairSet(set: Uint8Array): Uint8Array {
  const pairs = new Uint8Array(256 * 256);
  set.forEach((member, high) => member && pairs.set(set, high * 256));
  return pairs;
}

const HOST = byteSet('A-Za-z0-9.\\-');
const PATH = byteSet(`${UNRESERVED}${SUB_DELIMS}:@/?`);
const STRING = byteSet(' !#-\\[\\]-~');
const HEX = byteSet('0-9A-Fa-f');
const SHORT_ESCAPE = byteSet('btnfr"\\\\');
const LABEL_START = byteSet('A-Za-z0-9_');
const LABEL = byteSet('A-Za-z0-9_\\-');
const LETTER = byteSet('a-z');
const LETTER_OR_DIGIT = byteSet('a-z0-9');
const HOST_PAIRS = pairSet(HOST);
const PATH_PAIRS = pairSet(PATH);
const STRING_PAIRS = pairSet(STRING);

/** The first offset from `at` on whose byte is not in the set. This is where reading spends its time. */
function skip(bytes: Uint8Array, view: DataView, at: number, set: Uint8Array, pairs: Uint8Array): number {
  for (const last = bytes.length - 4; at <= last; at += 4) {
    const four = view.getInt32(at, true);
    const low = pairs[four & 0xffff]!;
    if ((low & pairs[four >>> 16]!) === 0) return at + low * 2 + set[(four >>> (low * 16)) & 0xff]!;
  }
  while (set[bytes[at]!] === 1) at++;
  return at;
}

/** From after `<`: where the path starts in an http(s) IRI whose authority is just an ASCII host. */
function webPathStart(bytes: Uint8Array, view: DataView, start: number): number {
  if (start + SHORTEST_IRI > bytes.length) return NOT_PLAIN;
  const secure = bytes[start + 4] === LOWER_S;
  const host = start + (secure ? 8 : 7);
  if (view.getInt32(host - 4, true) !== (secure ? TO_SECURE_AUTHORITY : TO_AUTHORITY)) return NOT_PLAIN;
  const at = skip(bytes, view, host, HOST, HOST_PAIRS);
  const next = bytes[at];
  return at === host || (next !== SLASH && next !== CLOSE && next !== HASH && next !== QUESTION) ? NOT_PLAIN : at;
}

/** The same in an IRI with no authority, such as a URN. */
function opaquePathStart(bytes: Uint8Array, start: number): number {
  let at = start;
  while (LETTER[bytes[at]!] === 1) at++;
  return at > start && bytes[at] === COLON && PATH[bytes[at + 1]!] === 1 && bytes[at + 1] !== SLASH ? at : NOT_PLAIN;
}

/** From after `<` to the `>`. */
export function iriEnd(bytes: Uint8Array, view: DataView, start: number): number {
  const isWeb = start + 4 <= bytes.length && view.getInt32(start, true) === HTTP;
  let at = isWeb ? webPathStart(bytes, view, start) : opaquePathStart(bytes, start);
  if (at === NOT_PLAIN) return NOT_PLAIN;
  for (let inFragment = false; ;) {
    at = skip(bytes, view, at, PATH, PATH_PAIRS);
    const byte = bytes[at]!;
    if (byte === CLOSE) return at - start <= MAX_URI_LENGTH ? at : NOT_PLAIN;
    if (byte === PERCENT && HEX[bytes[at + 1]!] === 1 && HEX[bytes[at + 2]!] === 1) {
      at += 3;
    } else if (byte === HASH && !inFragment) {
      inFragment = true;
      at++;
    } else {
      // https://www.rfc-editor.org/rfc/rfc3987#section-2.2: the first range of ucschar.
      const point = codePointAt(bytes, at);
      if (point < 0xa0 || point > 0xd7ff) return NOT_PLAIN;
      at += utf8Length(point);
    }
  }
}

/** From the opening quote to after the closing one: a string with no escapes but those that term text has. */
export function stringEnd(bytes: Uint8Array, view: DataView, start: number): number {
  for (let at = start + 1; ;) {
    at = skip(bytes, view, at, STRING, STRING_PAIRS);
    if (bytes[at] === QUOTE) return at + 1;
    if (bytes[at] === BACKSLASH && SHORT_ESCAPE[bytes[at + 1]!] === 1) {
      at += 2;
    } else {
      const point = codePointAt(bytes, at);
      if (point === NOT_PLAIN) return NOT_PLAIN;
      at += utf8Length(point);
    }
  }
}

/** From after `@`: a language tag in lower case. */
export function languageEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  while (LETTER[bytes[at]!] === 1) at++;
  if (at === start) return NOT_PLAIN;
  while (bytes[at] === HYPHEN && LETTER_OR_DIGIT[bytes[at + 1]!] === 1) {
    for (at++; LETTER_OR_DIGIT[bytes[at]!] === 1;) at++;
  }
  return at;
}

/** From the `_`: an ASCII label without dots. */
export function blankEnd(bytes: Uint8Array, start: number): number {
  if (bytes[start + 1] !== COLON || LABEL_START[bytes[start + 2]!] !== 1) return NOT_PLAIN;
  let at = start + 3;
  while (LABEL[bytes[at]!] === 1) at++;
  return at;
}

/** Of a character beyond ASCII. */
export const utf8Length = (point: number): number => (point < 0x800 ? 2 : point < 0x10000 ? 3 : 4);

export const isScalar = (point: number): boolean => point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);

/** The non-ASCII character at an offset, if it is well-formed UTF-8. https://www.rfc-editor.org/rfc/rfc3629#section-3 */
function codePointAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at]!;
  if (lead < 0xc2 || lead > 0xf4) return NOT_PLAIN;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let point = lead & (0x7f >> length);
  for (let index = 1; index < length; index++) {
    const byte = bytes[at + index]!;
    if ((byte & 0xc0) !== 0x80) return NOT_PLAIN;
    point = (point << 6) | (byte & 0x3f);
  }
  return isScalar(point) && utf8Length(point) === length ? point : NOT_PLAIN;
}
