import { NULL_WORDS } from '../uri/index.js';

// How a URI ends when a program filled its template with no value.

/** After a separator, or after a code such as `EFO_`. */
const NULL_WORD = `(?:[/#=:]|/[A-Z]{2,}_)(?:${NULL_WORDS.join('|')})(?:/|\\.html)?`;
/** R writes a missing value so. It is also Namibia, Naples and sodium, so it counts only where a record's id belongs. */
const R_ENDING = /(?:\/(?:entry|entity|id|item|record|person|people|author|gene)s?\/|\/[A-Z]{2,}_|id=|:)NA(?:#|$)/;
const LIST_OF_CODES = /countr|3166|iso|continent|region|code|ligand/i;
/** `?id=`, `/-`, `urn:issn:`, `{id}`, `[object Object]`, `0000-0000` and `zenodo.XXXXXXX`. */
const UNFILLED =
  /\?\w*(?:id|Id|ID)=|[/:=]-|^urn:.*:|%7B\w+%7D|%5Bobject%20Object%5D|[/:=]0{4,}(?:-0{4,})+|[/:=.](?:[Xx]{5,10}|n{6,10})/
    .source;
const NULL_ENDING = new RegExp(`(?:${NULL_WORD}|${UNFILLED})(?:#|$)`);
/** Longer than any usual such ending. */
const ENDING_LENGTH = 40;
const LAST_CHARACTERS = NULL_WORDS.map((word) => word.at(-1)).join('') + '/=:-DXx';

/** This runs for every URI of an import, so most are passed over by their last characters. */
export function endsInNullWord(key: string, hasFragment: boolean): boolean {
  if (!hasFragment && !LAST_CHARACTERS.includes(key.at(-1)!) && !key.endsWith('0000')) return false;
  const end = hasFragment ? key : key.slice(-ENDING_LENGTH);
  return NULL_ENDING.test(end) || (R_ENDING.test(end) && !LIST_OF_CODES.test(key));
}
