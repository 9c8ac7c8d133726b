import { remembering } from '../../collections/maps.js';

/** Letters that languages and transliterations exchange, as in Nikephoros and Nicéforo, and what each sounds as. */
const SOUNDS: Record<string, string> = {
  ph: 'f',
  th: 't',
  rh: 'r',
  gh: 'g',
  ch: 'k',
  kh: 'k',
  c: 'k',
  q: 'k',
  x: 'ks',
  z: 's',
  j: 'i',
  y: 'i',
  w: 'v',
  ae: 'e',
  ai: 'e',
  oe: 'e',
  ou: 'u',
};
const EXCHANGED = new RegExp(Object.keys(SOUNDS).join('|'), 'g');
const lettersFor = (sound: string): string[] => [sound, ...Object.keys(SOUNDS).filter((key) => SOUNDS[key] === sound)];
const REMEMBERED_WORDS = 1 << 14;
const SAME_SOUND = 0.95;
/** One slip in a word of four letters, or two in one of eight. */
export const NEAR_SPELLING = 0.75;

export const soundOf = remembering(REMEMBERED_WORDS, (word) =>
  word.replace(EXCHANGED, (letters) => SOUNDS[letters]!).replace(/(.)\1/g, '$1'),
);

/** The first `length` letters of each way to spell a word's sounds. */
export function respelledStarts(word: string, length: number): string[] {
  let starts = [''];
  for (const sound of soundOf(word).match(/ks|./g) ?? []) {
    starts = starts.flatMap((start) => (start.length >= length ? start : lettersFor(sound).map((one) => start + one)));
  }
  return starts.map((start) => start.slice(0, length));
}

/** The first `length` letters of each word that is one edit away. */
export function editedStarts(word: string, length: number, alphabet: string): string[] {
  const edited: string[] = [];
  for (let at = 0; at < length && at <= word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    edited.push(before + after, before + after.charAt(0) + letter + after.slice(1));
    for (const other of alphabet) edited.push(before + other + after, before + other + letter + after);
  }
  return edited.map((one) => one.slice(0, length));
}

/** Three rows of the table of edits, which all calls share. */
let rows = new Int32Array(0);

/** How many letters must be added, dropped, changed, or swapped with the next, to turn one word into the other. */
function editsBetween(a: string, b: string): number {
  const width = b.length + 1;
  if (rows.length < width * 3) rows = new Int32Array(width * 3);
  const table = rows;
  let row = 0;
  for (let j = 0; j < width; j++) table[j] = j;
  for (let i = 1; i <= a.length; i++) {
    const previous = row;
    const older = ((i + 1) % 3) * width;
    const letter = a.charCodeAt(i - 1);
    table[(row = (i % 3) * width)] = i;
    for (let j = 1; j < width; j++) {
      const changed = table[previous + j - 1]! + Number(letter !== b.charCodeAt(j - 1));
      let edits = Math.min(table[previous + j]! + 1, table[row + j - 1]! + 1, changed);
      if (i > 1 && j > 1 && letter === b.charCodeAt(j - 2) && a.charCodeAt(i - 2) === b.charCodeAt(j - 1))
        edits = Math.min(edits, table[older + j - 2]! + 1);
      table[row + j] = edits;
    }
  }
  return table[row + b.length]!;
}

/** The share of the longer word that needs no edit, or 0 if that is at most a half. */
function shareUnedited(a: string, b: string): number {
  const length = Math.max(a.length, b.length);
  if (Math.min(a.length, b.length) * 2 <= length) return 0;
  const share = 1 - editsBetween(a, b) / length;
  return share > 0.5 ? share : 0;
}

export interface Spelling {
  text: string;
  /** It is worked out when first needed, since most words are never compared. */
  sound: string | undefined;
}

export const spellingOf = (text: string): Spelling => ({ text, sound: undefined });

const soundIn = (spelling: Spelling): string => (spelling.sound ??= soundOf(spelling.text));

/** From 0 to 1, by their letters or by their sounds, whichever are closer. */
export function spellingLikeness(a: Spelling, b: Spelling): number {
  if (a.text === b.text) return 1;
  return Math.max(shareUnedited(a.text, b.text), SAME_SOUND * shareUnedited(soundIn(a), soundIn(b)));
}
