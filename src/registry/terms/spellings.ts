import { isUriText } from '../../formats/term-text.js';
import type { Spelling, Transaction } from '../../store/contract.js';
import type { RegistryState } from '../state/registry-state.js';

export const SPELLING_LENGTH = 255;
const SPELLINGS_PER_PUT = 10_000;

export const spellingOf = (uri: string, term: number): Spelling => [uri.slice(0, SPELLING_LENGTH).toWellFormed(), term];

/** Adds to `spellings` the URIs in a range of loaded terms that lie outside the sorted runs. */
export async function listSpellings(
  { terms, counters }: RegistryState,
  transaction: Transaction,
  from: number,
  to: number,
): Promise<void> {
  const spellings: Spelling[] = [];
  let term = from;
  for (const [first, end] of [...counters.sortedRuns, [to, to] as const]) {
    for (; term < Math.min(first, to); term++) {
      const text = terms.text(term);
      if (isUriText(text)) spellings.push(spellingOf(text, term));
      if (spellings.length === SPELLINGS_PER_PUT) await transaction.putSpellings(spellings.splice(0));
    }
    term = Math.max(term, end);
  }
  await transaction.putSpellings(spellings);
}
