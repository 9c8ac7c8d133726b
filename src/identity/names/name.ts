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
  /** Some words, or letters of one, are left out of those. */
  isCut: boolean;
  /** All its words, with a space between each two. */
  joined: string;
  /** Its distinct pairs of adjacent characters, sorted. */
  pairs: number[];
}

/** These keep the comparison of two long texts quick. The middle of a longer name, and the end of a word, are passed over. */
export const MAX_WORDS = 24;
const MAX_WORD_LENGTH = 64;
const SCRIPTS = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u, /\p{sc=Arabic}/u, /\p{sc=Han}/u];
/** The members of a cluster mostly have one name, and a name is mostly compared with several others in a row. */
const REMEMBERED_NAMES = 128;
const SPACE = 32;
export const QUALIFIER = /, | [([]/;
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
  const leading = (qualifier >= 0 && wordsOf(text.slice(0, qualifier)).length) || Infinity;
  const all = wordsOf(text);
  // What tells long titles apart, such as the volume, mostly comes last.
  const skipped = Math.max(0, all.length - MAX_WORDS);
  const words = Array.from({ length: all.length - skipped }, (_, at) => {
    const place = at < MAX_WORDS / 2 ? at : at + skipped;
    return wordOf(all[place]!, place >= leading);
  });
  const joined = all.join(' ');
  const isCut = skipped > 0 || all.some((word) => word.length > MAX_WORD_LENGTH);
  const compared = isCut ? words.map((word) => word.text).join(' ') : joined;
  const script = scriptOf(compared);
  return script === undefined ? undefined : { text, script, words, isCut, joined, pairs: pairsOf(compared) };
});

export const namesIn = (texts: readonly string[]): Name[] => texts.map(nameOf).filter((name) => name !== undefined);
