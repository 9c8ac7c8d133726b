import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../collections/maps.js';
import { compareNames, isWrittenAlike, type NameComparison } from '../names/compare.js';
import { nameOf, numberOf } from '../names/name.js';
import { soundOf } from '../names/spelling.js';
import { signsIn, wordsOf } from '../names/words.js';
import { type Clue, countClusters, type Holder, LARGEST_BLOCK, pairsWithin } from './clue.js';

export interface Label extends Holder {
  text: string;
}

const WRITTEN_ALIKE = 0.9;
const SAME_WORDS = 0.75;
/** A near name has this strength at a score of 1, and loses it all as its score falls to `FAR`. */
const NEAR = 0.75;
const FAR = 0.5;
const QUALIFIED = 0.6;
/** What each further cluster with the name takes off. */
const PER_NAMESAKE = 0.05;
const NEIGHBOURS = 3;
const MOST_EDITS_PER_LETTER = 0.2;
/** Brackets, and dates after a comma. */
const ASIDES = /\s[([][^()[\]]*[)\]]\s*$|,\s[^,\d]{0,6}\d{3,4}[^,]*$/;

const soundKey = (text: string): string =>
  wordsOf(text)
    .map((word) => String(numberOf(word) ?? soundOf(word)))
    .sort()
    .join(' ');

function blocksBy(labels: readonly Label[], keyOf: (text: string) => string): Map<string, Label[]> {
  const blocks = groupBy(labels, ({ text }) => keyOf(text));
  for (const [key, block] of blocks) {
    if (block.length > LARGEST_BLOCK && countClusters(block) > LARGEST_BLOCK) blocks.delete(key);
  }
  return blocks;
}

function strengthOf(comparison: NameComparison, areAsidesApart: boolean): number {
  const { relation, score, first, second } = comparison;
  if (relation === 'same' && signsIn(first) !== signsIn(second)) return 0;
  if (relation === 'same') return isWrittenAlike(comparison) ? WRITTEN_ALIKE : SAME_WORDS;
  if (relation === 'near') return (NEAR * (score - FAR)) / (1 - FAR);
  return relation === 'extended' && areAsidesApart ? QUALIFIED : 0;
}

function* cluesIn(pairs: Iterable<[Label, Label]>, namesakes: number, areAsidesApart = false): Generator<Clue> {
  for (const ends of pairs) {
    const [first, second] = ends.map(({ text }) => text).sort() as [string, string];
    const [a, b] = [nameOf(first), nameOf(second)];
    const comparison = a && b && compareNames(a, b);
    const strength = comparison ? strengthOf(comparison, areAsidesApart) / (1 + PER_NAMESAKE * (namesakes - 2)) : 0;
    if (strength <= 0) continue;
    const code = comparison!.relation === 'same' ? 'same-name' : 'near-name';
    const likeness = code === 'same-name' ? 'have the same words' : 'are nearly the same';
    const message =
      first === second ? `Both are named "${first}".` : `The names "${first}" and "${second}" ${likeness}.`;
    yield { ends, code, strength, message };
  }
}

function areNear(a: string, b: string): boolean {
  const allowed = MOST_EDITS_PER_LETTER * Math.max(a.length, b.length);
  return Math.abs(a.length - b.length) <= allowed && distance(a, b) <= allowed;
}

/** A slip leaves the start or the end of a name alone, so near names lie close when sorted by one or the other. */
function* neighbouringKeys(keys: string[]): Generator<[string, string]> {
  const reversed = (key: string): string => [...key].reverse().join('');
  for (const turned of [(key: string): string => key, reversed]) {
    const sorted = keys.map(turned).sort();
    for (let at = 0; at < sorted.length; at++) {
      for (let next = at + 1; next <= at + NEIGHBOURS && next < sorted.length; next++)
        if (areNear(sorted[at]!, sorted[next]!)) yield [turned(sorted[at]!), turned(sorted[next]!)];
    }
  }
}

/** Only labels that share a key, or whose keys are neighbours, are compared. The work grows with the labels, not their pairs. */
export function* nameClues(labels: readonly Label[]): Generator<Clue> {
  const blocks = blocksBy(labels, soundKey);
  for (const block of blocks.values()) {
    if (block.length > 1) yield* cluesIn(pairsWithin(block), countClusters(block));
  }
  for (const [key, next] of neighbouringKeys([...blocks.keys()])) {
    const [firsts, seconds] = [blocks.get(key)!, blocks.get(next)!];
    const pairs = firsts.flatMap((a) =>
      seconds.filter((b) => b.cluster !== a.cluster).map((b): [Label, Label] => [a, b]),
    );
    yield* cluesIn(pairs, countClusters([...firsts, ...seconds]));
  }
  blocks.clear();
  const withoutAsides = (text: string): string => wordsOf(text.replace(ASIDES, '')).sort().join(' ');
  const closedUp = (text: string): string => wordsOf(text).join('');
  for (const keyOf of [withoutAsides, closedUp]) {
    for (const block of blocksBy(labels, keyOf).values()) {
      if (block.length === 1) continue;
      const unseen = [...pairsWithin(block)].filter(([a, b]) => soundKey(a.text) !== soundKey(b.text));
      yield* cluesIn(unseen, countClusters(block), keyOf === withoutAsides);
    }
  }
}
