import { IPRIVATE, UCSCHAR } from './characters.js';

const LOWER_CASE_ESCAPE = /%(?:[a-f][0-9A-Fa-f]|[0-9A-F][a-f])/g;
const UNRESERVED_ESCAPE = /%(?:2[DE]|3\d|[46][1-9A-F]|[57][0-9A]|5F|7E)/gi;
const ASCII_ESCAPE = /%[2-7][0-9A-F]/gi;

// Well-formed sequences only, so decoding cannot fail: https://www.rfc-editor.org/rfc/rfc3629#section-4
const TAIL = '%[89AB][0-9A-F]';
const UTF8_SEQUENCE = new RegExp(
  [
    `%(?:C[2-9A-F]|D[0-9A-F])${TAIL}`,
    `%(?:E0%[AB][0-9A-F]|ED%[89][0-9A-F]|E[1-9ABCEF]${TAIL})${TAIL}`,
    `%(?:F0%[9AB][0-9A-F]|F4%8[0-9A-F]|F[1-3]${TAIL})${TAIL}${TAIL}`,
  ].join('|'),
  'gi',
);
const ALLOWED_ANYWHERE = new RegExp(`[${UCSCHAR}]`, 'u');
const ALLOWED_IN_QUERY = new RegExp(`[${UCSCHAR}${IPRIVATE}]`, 'u');

const CAPITAL = /[A-Z]/;
const ESCAPE_OR_CAPITALS = /%..|[A-Z]+/g;

const decodeByte = (escape: string): string => String.fromCharCode(parseInt(escape.slice(1), 16));

export const upperCaseEscapes = (text: string): string =>
  text.replace(LOWER_CASE_ESCAPE, (escape) => escape.toUpperCase());

export const decodeUnreserved = (text: string): string => text.replace(UNRESERVED_ESCAPE, decodeByte);

/** Decodes the characters that an IRI may hold: https://www.rfc-editor.org/rfc/rfc3987#section-3.2 */
export function decodeUtf8(text: string, inQuery: boolean): string {
  const allowed = inQuery ? ALLOWED_IN_QUERY : ALLOWED_ANYWHERE;
  return text.replace(UTF8_SEQUENCE, (escapes) => {
    const character = decodeURIComponent(escapes);
    return allowed.test(character) ? character : escapes;
  });
}

/** Decodes the escapes of the given ASCII characters, and no others. */
export function decodeOnly(text: string, characters: string): string {
  if (!text.includes('%')) return text;
  return text.replace(ASCII_ESCAPE, (escape) => {
    const character = decodeByte(escape);
    return characters.includes(character) ? character : escape;
  });
}

/** Changes ASCII letters only. */
export function lowerCaseOutsideEscapes(text: string): string {
  if (!CAPITAL.test(text)) return text;
  if (!/[%\u0080-\uFFFF]/.test(text)) return text.toLowerCase();
  return text.replace(ESCAPE_OR_CAPITALS, (found) => (found.startsWith('%') ? found : found.toLowerCase()));
}
