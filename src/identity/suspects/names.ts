import { compareNames, letterOverlap } from '../names/compare.js';
import { type Name, namesIn, type Word } from '../names/name.js';
import type { GraphMember } from '../suspect-types.js';

const MOST_LABELS = 8;
const DISAMBIGUATION = /(?:\(|%28)d[ei]sambig/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The last segment, if it reads as a name. Lower-case words (`#this`, `/about`) and codes (`Q42`, `m.0d5sb`) do not. */
export function localName(uri: string): string | undefined {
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
  return namesIn(labels.length > 0 ? labels.toSorted().slice(0, MOST_LABELS) : [localName(uri) ?? '']);
}

export interface NameOverlap {
  /** From 0 to 1. */
  likeness: number;
  first: string;
  second: string;
}

const sortOf = ({ number }: Word): string => (number === undefined ? 'initial' : number < 100 ? 'numeral' : 'year');
const valueOf = ({ number, text }: Word): number | string => number ?? text;

/** The sorts of mark that one name has and the other lacks. */
const ownMarks = (name: Name, other: Name): string[] =>
  name.words.filter((word) => word.isMark && !other.words.some((one) => valueOf(one) === valueOf(word))).map(sortOf);

/** "Ptolemy II" is not "Ptolemy III", but "Michael J. Fox" may be "Fox, Michael, 1961-". */
function areToldApart(a: Name, b: Name): boolean {
  if (a.joined === b.joined) return false;
  const sorts = ownMarks(a, b);
  return ownMarks(b, a).some((sort) => sorts.includes(sort)) && compareNames(a, b).relation === 'told-apart';
}

/** The two most alike, if any are in the same alphabet. */
export function greatestOverlap(firsts: Name[], seconds: Name[]): NameOverlap | undefined {
  let best: NameOverlap | undefined;
  for (const first of firsts) {
    for (const second of seconds) {
      if (first.script !== second.script) continue;
      const value = areToldApart(first, second) ? 0 : letterOverlap(first, second);
      if (!best || value > best.likeness) best = { likeness: value, first: first.text, second: second.text };
    }
  }
  return best;
}
