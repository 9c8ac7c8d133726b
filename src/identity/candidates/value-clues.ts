import { groupBy } from '../../collections/maps.js';
import { type Clue, type Holder, LARGEST_BLOCK, pairsWithin } from './clue.js';

const SHARED = {
  homepage: { strength: 0.8, says: 'Both have the homepage' },
  page: { strength: 0.85, says: 'Both are the subject of' },
  mailbox: { strength: 0.9, says: 'Both have the mailbox' },
  'close-match': { strength: 0.6, says: 'Both are a close match of' },
  'similar-uri': { strength: 0.85, says: 'Apart from the scheme, "www." and a final slash, both are' },
};
/** Whoever states a close match has often chosen not to call it exact. */
const CLOSE_MATCH = 0.4;

export interface HeldValue extends Holder {
  /** Equal for all the ways to write the value. */
  key: string | number;
  text: string;
}

/** A value that many have, such as the homepage of their employer, says less of any two. */
export function* sharedValueClues(code: keyof typeof SHARED, values: Iterable<HeldValue>): Generator<Clue> {
  for (const all of groupBy(values, ({ key }) => key).values()) {
    if (all.length === 1) continue;
    all.sort((a, b) => a.node - b.node);
    const block = [...new Map(all.toReversed().map((value) => [value.cluster, value])).values()];
    if (block.length > LARGEST_BLOCK) continue;
    const { strength, says } = SHARED[code];
    const others = code === 'similar-uri' ? 1 : block.length - 1;
    const message = `${says} ${all.map(({ text }) => text).sort()[0]}.`;
    for (const ends of pairsWithin(block)) yield { ends, code, strength: strength / Math.sqrt(others), message };
  }
}

export const closeMatchClue = (ends: [Holder, Holder]): Clue => ({
  ends,
  code: 'close-match',
  strength: CLOSE_MATCH,
  message: 'One is stated to be a close match of the other.',
});
