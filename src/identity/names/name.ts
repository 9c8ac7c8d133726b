import { remembering } from '../../collections/maps.js';
import type { Spelling } from './spelling.js';
import { wordsOf } from './words.js';

export interface Word extends Spelling {
  /** Its value, if it reads as a numeral: `2`, `2nd` and `II` are all 2. */
  number: number | undefined;
  /** A numeral, a code or a single letter. Another one makes another name, however alike the two look. */
  isMark: boolean;
  /** It follows a comma or an opening bracket, where titles, dates and places are put. */
  qualifies: boolean;
}

/** A label, prepared for comparing. */
export interface Name {
  text: string;
  /** The alphabet of its first letter: names in different alphabets cannot be compared. */
  script: number;
  words: Word[];
  /** Those with a space between each two. */
  joined: string;
  /** Its distinct pairs of adjacent characters, sorted. */
  pairs: number[];
}

/** These keep the comparison of two long texts quick. The rest of a longer name or word is passed over. */
export const MAX_WORDS = 24;
const MAX_WORD_LENGTH = 64;
const SCRIPTS = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u, /\p{sc=Arabic}/u, /\p{sc=Han}/u];
/** The members of a cluster mostly have one name, and a name is mostly compared with several others in a row. */
const REMEMBERED_NAMES = 128;
const SPACE = 32;
const QUALIFIER = /, | [([]/;
/** Up to 39: with L, C, D and M, too many words would read as numerals. */
const ROMAN = /^(x{0,3})(ix|iv|v?i{0,3})$/;
const ROMAN_UNITS = ['', 'i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix'];
const ARABIC = /^(\d{1,15})(?:st|nd|rd|th|er)?$/;
const CODE_OR_INITIAL = /\d|^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]$|^[js]r$/u;

/** Of the first letter, if there is one. */
function scriptOf(text: string): number | undefined {
  if (/^[a-z]/.test(text)) return 0;
  const letter = /\p{L}/u.exec(text)?.[0];
  if (letter === undefined) return undefined;
  const known = SCRIPTS.findIndex((script) => script.test(letter));
  // Most other alphabets fit in one block of 128 code points.
  return known >= 0 ? known : SCRIPTS.length + (letter.codePointAt(0)! >> 7);
}

export function numberOf(word: string): number | undefined {
  const roman = ROMAN.exec(word);
  if (roman) return roman[1]!.length * 10 + ROMAN_UNITS.indexOf(roman[2]!);
  const digits = ARABIC.exec(word)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function wordOf(whole: string, qualifies: boolean): Word {
  const text = whole.slice(0, MAX_WORD_LENGTH);
  const number = numberOf(text);
  return { text, sound: undefined, number, isMark: number !== undefined || CODE_OR_INITIAL.test(text), qualifies };
}

function pairsOf(text: string): number[] {
  const pairs: number[] = [];
  for (let at = 0, previous = SPACE; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    const pair = ((previous << 14) ^ code) & 0x3fffffff;
    previous = code;
    // Names are short, and for so few a call to `sort` costs more than putting each in its place.
    let place = pairs.length;
    while (place > 0 && pairs[place - 1]! > pair) place--;
    if (place > 0 && pairs[place - 1] === pair) continue;
    for (let moved = pairs.length; moved > place; moved--) pairs[moved] = pairs[moved - 1]!;
    pairs[place] = pair;
  }
  return pairs;
}

/** A text with no letter is no name. */
export const nameOf = remembering(REMEMBERED_NAMES, (text): Name | undefined => {
  const qualifier = text.search(QUALIFIER);
  const leading = qualifier < 0 ? MAX_WORDS : wordsOf(text.slice(0, qualifier)).length;
  const words = wordsOf(text)
    .slice(0, MAX_WORDS)
    .map((word, place) => wordOf(word, leading > 0 && place >= leading));
  const joined = words.map((word) => word.text).join(' ');
  const script = scriptOf(joined);
  return script === undefined ? undefined : { text, script, words, joined, pairs: pairsOf(joined) };
});

export const namesIn = (texts: readonly string[]): Name[] => texts.map(nameOf).filter((name) => name !== undefined);
