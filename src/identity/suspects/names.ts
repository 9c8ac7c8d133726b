import type { GraphMember } from '../suspect-types.js';

export interface Name {
  text: string;
  /** The alphabet of its first letter: names in different alphabets cannot be compared. */
  script: number;
  /** Its distinct pairs of adjacent characters, sorted. */
  pairs: number[];
}

const MOST_LABELS = 8;
const SCRIPTS = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u, /\p{sc=Arabic}/u, /\p{sc=Han}/u];
const DISAMBIGUATION = /(?:\(|%28)d[ei]sambig/i;
const SPACE = 32;

function scriptOf(letter: string): number {
  const known = SCRIPTS.findIndex((script) => script.test(letter));
  // Most other alphabets fit in one block of 128 code points.
  return known >= 0 ? known : SCRIPTS.length + (letter.codePointAt(0)! >> 7);
}

function toName(text: string): Name | undefined {
  const words = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  const letter = /\p{L}/u.exec(words)?.[0];
  if (letter === undefined) return undefined;
  const pairs: number[] = [];
  for (let at = 0, previous = SPACE; at <= words.length; at++) {
    const code = at < words.length ? words.charCodeAt(at) : SPACE;
    const pair = ((previous << 14) ^ code) & 0x3fffffff;
    let place = pairs.length;
    while (place > 0 && pairs[place - 1]! > pair) place--;
    if (pairs[place - 1] !== pair) pairs.splice(place, 0, pair);
    previous = code;
  }
  return { text, script: scriptOf(letter), pairs };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The last segment, if it reads as a name. Lower-case words (`#this`, `/about`) and codes (`Q42`, `m.0d5sb`) do not. */
function localName(uri: string): string | undefined {
  const slash = uri.lastIndexOf('/');
  if (slash < 0 || uri[slash - 1] === '/' || uri.includes('?')) return undefined;
  const segment = uri.slice(Math.max(slash, uri.lastIndexOf('#')) + 1);
  if (/^[a-z\d]|^$/.test(segment)) return undefined;
  const text = (segment.includes('%') ? decoded(segment) : segment).replaceAll('_', ' ');
  return /\p{L}\d|\d{5}|%/u.test(text) ? undefined : text;
}

/** Wikipedia and the datasets made from it mark with this word a page that lists what a name can mean. */
export const isDisambiguation = ({ uri, labels }: GraphMember): boolean =>
  DISAMBIGUATION.test(uri) || labels.some((label) => DISAMBIGUATION.test(label));

/** A member's labels, or else the name in its URI. */
export function namesOf({ uri, labels }: GraphMember): Name[] {
  const texts = labels.length > 0 ? labels.toSorted().slice(0, MOST_LABELS) : [localName(uri)];
  return texts.flatMap((text) => (text && toName(text)) || []);
}

/** The share of the shorter name that is in the longer, so that "Adams" agrees with "Adams, Douglas". */
function likeness(a: number[], b: number[]): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i]! - b[j]!;
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared / Math.min(a.length, b.length);
}

export interface NameComparison {
  /** From 0 to 1. */
  likeness: number;
  first: string;
  second: string;
}

/** The two most alike, if any are in the same alphabet. */
export function compareNames(firsts: Name[], seconds: Name[]): NameComparison | undefined {
  let best: NameComparison | undefined;
  for (const first of firsts) {
    for (const second of seconds) {
      if (first.script !== second.script) continue;
      const value = likeness(first.pairs, second.pairs);
      if (!best || value > best.likeness) best = { likeness: value, first: first.text, second: second.text };
    }
  }
  return best;
}
