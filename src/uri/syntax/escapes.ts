import { IPRIVATE, UCSCHAR, UNRESERVED } from './characters.js';

// Every function here takes valid URI text, in which two hexadecimal digits follow each `%`.

// Well-formed sequences only: https://www.rfc-editor.org/rfc/rfc3629#section-4
const TAIL = '%[89AB][0-9A-F]';
const UTF8_SEQUENCE = new RegExp(
  [
    `%(?:C[2-9A-F]|D[0-9A-F])${TAIL}`,
    `%(?:E0%[AB][0-9A-F]|ED%[89][0-9A-F]|E[1-9ABCEF]${TAIL})${TAIL}`,
    `%(?:F0%[9AB][0-9A-F]|F4%8[0-9A-F]|F[1-3]${TAIL})${TAIL}${TAIL}`,
  ].join('|'),
  'iy',
);
const ALLOWED_ANYWHERE = new RegExp(`[${UCSCHAR}]`, 'u');
const ALLOWED_IN_QUERY = new RegExp(`[${UCSCHAR}${IPRIVATE}]`, 'u');

const CAPITAL = /[A-Z]/;
const ESCAPE_OR_CAPITALS = /%..|[A-Z]+/g;

const UNRESERVED_CHARACTER = new RegExp(`[${UNRESERVED}]`);

const hexValue = (code: number): number => (code & 0xf) + (code > 0x39 ? 9 : 0);
const byteAt = (text: string, at: number): number =>
  hexValue(text.charCodeAt(at + 1)) * 16 + hexValue(text.charCodeAt(at + 2));
const utf8Length = (firstByte: number): number =>
  firstByte < 0x80 ? 1 : firstByte < 0xe0 ? 2 : firstByte < 0xf0 ? 3 : 4;

/**
 * Offers each escape to `replace`, which gives undefined to keep it. A decoded character stands for its whole UTF-8
 * sequence. This is several times as fast as `String.replace` with a function.
 */
function replaceEscapes(text: string, replace: (byte: number, at: number) => string | undefined): string {
  let result = '';
  let copied = 0;
  for (let at = text.indexOf('%'); at >= 0; at = text.indexOf('%', Math.max(at + 3, copied))) {
    const byte = byteAt(text, at);
    const replacement = replace(byte, at);
    if (replacement === undefined) continue;
    result += text.slice(copied, at) + replacement;
    copied = at + 3 * (replacement[0] === '%' ? 1 : utf8Length(byte));
  }
  return copied === 0 ? text : result + text.slice(copied);
}

export const upperCaseEscapes = (text: string): string =>
  replaceEscapes(text, (_, at) =>
    text.charCodeAt(at + 1) >= 0x61 || text.charCodeAt(at + 2) >= 0x61
      ? text.slice(at, at + 3).toUpperCase()
      : undefined,
  );

function decodeAscii(text: string, isWanted: (character: string) => boolean): string {
  return replaceEscapes(text, (byte) => {
    const character = String.fromCharCode(byte);
    return byte < 0x80 && isWanted(character) ? character : undefined;
  });
}

export const decodeUnreserved = (text: string): string =>
  decodeAscii(text, (character) => UNRESERVED_CHARACTER.test(character));

/** Decodes the escapes of the given ASCII characters, and no others. */
export const decodeOnly = (text: string, characters: string): string =>
  decodeAscii(text, (character) => characters.includes(character));

/** Decodes the characters that an IRI may hold: https://www.rfc-editor.org/rfc/rfc3987#section-3.2 */
export function decodeUtf8(text: string, inQuery: boolean): string {
  const allowed = inQuery ? ALLOWED_IN_QUERY : ALLOWED_ANYWHERE;
  return replaceEscapes(text, (byte, at) => {
    UTF8_SEQUENCE.lastIndex = at;
    if (byte < 0x80 || !UTF8_SEQUENCE.test(text)) return undefined;
    const length = utf8Length(byte);
    let code = byte & (0x7f >> length);
    for (let i = 1; i < length; i++) code = (code << 6) | (byteAt(text, at + 3 * i) & 0x3f);
    const character = String.fromCodePoint(code);
    return allowed.test(character) ? character : undefined;
  });
}

/** Changes ASCII letters only. */
export function lowerCaseOutsideEscapes(text: string): string {
  if (!CAPITAL.test(text)) return text;
  if (!/[%\u0080-\uFFFF]/.test(text)) return text.toLowerCase();
  return text.replace(ESCAPE_OR_CAPITALS, (found) => (found.startsWith('%') ? found : found.toLowerCase()));
}

/** The text as it is, and with all that is beyond ASCII plain, escaped, and escaped in lower case. */
export function withEitherEscaping(text: string): string[] {
  const plain = decodeUtf8(text, false);
  const escaped = (respell: (escapes: string) => string): string =>
    plain.toWellFormed().replace(/\P{ASCII}+/gu, (letters) => respell(encodeURI(letters)));
  return [text, plain, escaped(String), escaped((escapes) => escapes.toLowerCase())];
}
