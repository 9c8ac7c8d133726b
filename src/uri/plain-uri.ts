import { BMP_UCSCHAR, SUB_DELIMS, UNRESERVED } from './characters.js';

// Nearly all linked data is lower-case http(s) with no port or userinfo. One pass recognises it, with no parsing.

/** In UTF-16 code units, as `String.length` counts. */
export const MAX_URI_LENGTH = 65_536;

const ORIGIN = 'https?://[a-z0-9.\\-]+';
const PCHAR = `${UNRESERVED}${SUB_DELIMS}:@${BMP_UCSCHAR}`;
const withEscapes = (characters: string): string => `[${characters}]*(?:%[0-9A-Fa-f]{2}[${characters}]*)*`;
const TAIL = withEscapes(`${PCHAR}/?`);

const PLAIN = new RegExp(`^${ORIGIN}(?:[/?]${TAIL})?(?:#${TAIL})?$`);
const NORMAL = new RegExp(`^${ORIGIN}(?:/(?!\\.)[${PCHAR}]*)+(?:#[${PCHAR}/]*)?$`);

const fits = (uri: string): boolean => typeof uri === 'string' && uri.length <= MAX_URI_LENGTH;

/** If true, the URI is valid, has no password, and is canonical but for the order of its query. */
export const isPlainWebUri = (uri: string): boolean => fits(uri) && PLAIN.test(uri);

/** If true, the URI is also canonical, has a path, and no standard rule changes it. */
export const isNormalWebUri = (uri: string): boolean => fits(uri) && NORMAL.test(uri);
