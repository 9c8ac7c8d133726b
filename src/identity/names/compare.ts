import { type Name, numberOf, QUALIFIER, type Word } from './name.js';
import { NEAR_SPELLING, spellingLikeness } from './spelling.js';
import { signsIn, wordsOf } from './words.js';

export type NameRelation =
  /** The same words, apart from case, accents, punctuation and order: "Brontë, Anne" and "Anne Bronte". */
  | 'same'
  /** Each word has a near spelling or an initial in the other: "Constantius Clorus" and "Constantius Chlorus". */
  | 'near'
  /** One has words that the other lacks: "Augustus" and "Augustus, Emperor of Rome". */
  | 'extended'
  /** Each has a numeral or an initial that the other lacks: "Ptolemy II" and "Ptolemy III". */
  | 'told-apart'
  | 'different';

export interface NameComparison {
  relation: NameRelation;
  /** From 0 to 1, for ranking. Only the same words in the same order give 1. */
  score: number;
  first: string;
  second: string;
}

const REORDERED = 0.98;
const INITIAL = 0.6;
/** A mark is short, but says as much as a word of this length. */
const WEIGHT_OF_MARK = 4;
const MAX_WEIGHT = 8;
const SHARE_OF_LETTERS = 0.25;
/** How much words count that only extend a name: after a comma or in brackets, or else at its end. */
const SHARE_OF_QUALIFIER = 0.25;
const SHARE_OF_ENDING = 0.5;
const SHARE_IF_TOLD_APART = 0.6;

export const agrees = ({ relation }: NameComparison): boolean => relation !== 'told-apart' && relation !== 'different';

function sharedPairs({ pairs: a }: Name, { pairs: b }: Name): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i]! - b[j]!;
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared;
}

/** The share of the shorter name's letter pairs that the longer has. It is quick, and lenient with translations. */
export const letterOverlap = (a: Name, b: Name): number => sharedPairs(a, b) / Math.min(a.pairs.length, b.pairs.length);

const isInitialOf = (initial: Word, word: Word): boolean =>
  initial.isMark && !word.isMark && initial.text === word.text[0];

function wordLikeness(a: Word, b: Word): number {
  if (!a.isMark && !b.isMark) return spellingLikeness(a, b);
  if (a.text === b.text || (a.number !== undefined && a.number === b.number)) return 1;
  return isInitialOf(a, b) || isInitialOf(b, a) ? INITIAL : 0;
}

interface Pair {
  a: Word;
  b: Word;
  likeness: number;
}

/** Gives each word at most one partner in the other name, the most alike first. */
function pairWords(first: Name, second: Name): Pair[] {
  const possible: Pair[] = [];
  for (const a of first.words) {
    for (const b of second.words) {
      const likeness = wordLikeness(a, b);
      if (likeness > 0) possible.push({ a, b, likeness });
    }
  }
  const pairs: Pair[] = [];
  for (const pair of possible.sort((x, y) => y.likeness - x.likeness))
    if (!pairs.some(({ a, b }) => a === pair.a || b === pair.b)) pairs.push(pair);
  return pairs;
}

function relationOf(first: Name, second: Name, pairs: Pair[]): NameRelation {
  const close = pairs.filter(({ a, likeness, b }) => likeness >= NEAR_SPELLING || a.isMark || b.isMark);
  const left = [
    first.words.filter((word) => !close.some(({ a }) => a === word)),
    second.words.filter((word) => !close.some(({ b }) => b === word)),
  ];
  if (left.every((words) => words.some(({ isMark }) => isMark))) return 'told-apart';
  if (left.every((words) => words.length > 0)) return 'different';
  // Initials and numerals alone identify nothing.
  const sharesWord = close.some(({ a, b }) => !a.isMark && !b.isMark);
  if (left.some((words) => words.length > 0)) return sharesWord ? 'extended' : 'different';
  if (close.every(({ likeness }) => likeness === 1) && !first.isCut && !second.isCut) return 'same';
  return sharesWord ? 'near' : 'different';
}

const weightOf = ({ text, isMark }: Word): number => (isMark ? WEIGHT_OF_MARK : Math.min(text.length, MAX_WEIGHT));
/** "De Vries" is "DeVries", but "1 2" is not "12". */
const closedUp = ({ joined }: Name): string => joined.replace(/(?<!\d) | (?!\d)/g, '');

/** The share of the two names' weight that lies in their paired words. */
function shareInPairs(names: Name[], pairs: Pair[], isExtended: boolean): number {
  const isPaired = (word: Word): boolean => pairs.some(({ a, b }) => a === word || b === word);
  let whole = 0;
  for (const { words } of names) {
    const lastPaired = words.findLastIndex(isPaired);
    words.forEach((word, place) => {
      if (!isExtended || isPaired(word)) whole += weightOf(word);
      else if (word.qualifies) whole += weightOf(word) * SHARE_OF_QUALIFIER;
      else whole += weightOf(word) * (place > lastPaired && !word.isMark ? SHARE_OF_ENDING : 1);
    });
  }
  return pairs.reduce((sum, { a, b, likeness }) => sum + likeness * (weightOf(a) + weightOf(b)), 0) / whole;
}

/** Gives the same relation and score in either order. Names in different alphabets are `different`. */
export function compareNames(a: Name, b: Name): NameComparison {
  const outcome = (relation: NameRelation, score: number): NameComparison => ({
    relation,
    score,
    first: a.text,
    second: b.text,
  });
  if (a.joined === b.joined) return outcome('same', 1);
  if (closedUp(a) === closedUp(b)) return outcome('same', REORDERED);
  const [first, second] = a.joined < b.joined ? [a, b] : [b, a];
  const pairs = pairWords(first, second);
  const relation = relationOf(first, second, pairs);
  if (relation === 'same') return outcome(relation, REORDERED);
  const byWords = shareInPairs([first, second], pairs, relation === 'extended');
  const byLetters = (2 * sharedPairs(a, b)) / (a.pairs.length + b.pairs.length);
  const score = REORDERED * (byWords * (1 - SHARE_OF_LETTERS) + byLetters * SHARE_OF_LETTERS);
  return outcome(relation, relation === 'told-apart' ? score * SHARE_IF_TOLD_APART : score);
}

const symbolsIn = (text: string): string => text.replace(/[\p{L}\p{M}\p{N}\s,.'’"()_:;‐–-]/gu, '');

const negativesIn = (text: string): string =>
  text
    .match(/(?<![\p{L}\p{N}])[-−]\d+/gu)
    ?.join()
    .replaceAll('−', '-') ?? '';

const valuesIn = (text: string): (string | number)[] => wordsOf(text).map((word) => numberOf(word) ?? word);

/** Commas let the parts of a name change places, and not the words of one part: "Lee, Ann Marie" is no Marie Ann. */
function isInversion(inverted: string, other: string): boolean {
  if (!inverted.includes(', ') || other.includes(', ')) return false;
  const words = valuesIn(other);
  return inverted.split(QUALIFIER).every((part) => {
    let next = 0;
    return valuesIn(part).every((word) => (next = words.indexOf(word, next) + 1) > 0);
  });
}

/** The same beyond doubt. "C" is not "C++", and only a comma shows that "Martin Thomas" is an inverted name. */
export const isWrittenAlike = ({ relation, score, first, second }: NameComparison): boolean =>
  relation === 'same' &&
  [symbolsIn, signsIn, negativesIn].every((marksIn) => marksIn(first) === marksIn(second)) &&
  (score === 1 || isInversion(first, second) || isInversion(second, first));

/**
 * Whether someone who wrote `name` may well have meant `other`. "Paris" could be "Paris, Texas", and "Tom Brown"
 * could be "Brown, Tom, 1801-1870". A single word says so little that it could also be a near spelling, or the start
 * of a longer name.
 */
export function mayMean(name: Name, other: Name): boolean {
  const isIn = ({ words }: Name, { text }: Word): boolean => words.some((word) => word.text === text);
  const addsQualifiers =
    name.words.every((word) => isIn(other, word)) && other.words.every((word) => word.qualifies || isIn(name, word));
  if (addsQualifiers || compareNames(name, other).relation === 'same') return true;
  return name.words.length === 1 && wordLikeness(name.words[0]!, other.words[0]!) >= NEAR_SPELLING;
}

/** The closest two names of two records, those that agree first. There are none if they share no alphabet. */
function closestNames(firsts: readonly Name[], seconds: readonly Name[]): NameComparison | undefined {
  const rank = (comparison: NameComparison): number => Number(agrees(comparison)) + comparison.score;
  let best: NameComparison | undefined;
  for (const first of firsts) {
    for (const second of seconds) {
      if (first.script !== second.script) continue;
      const comparison = compareNames(first, second);
      if (comparison.score === 1) return comparison;
      if (!best || rank(comparison) > rank(best)) best = comparison;
    }
  }
  return best;
}

/** Whether two records could have the same name. It is `undefined` where they have no names that can be compared. */
export function namesAgree(firsts: readonly Name[], seconds: readonly Name[]): boolean | undefined {
  const closest = closestNames(firsts, seconds);
  return closest && agrees(closest);
}
