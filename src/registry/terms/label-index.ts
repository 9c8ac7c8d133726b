import { sortedDistinct } from '../../collections/int-list.js';
import { PAGE_BITS } from '../../collections/sparse-ints.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { isLiteral, literalValue } from '../../formats/term-text.js';
import type { Meaning } from '../../identity/meaning.js';
import { MAX_WORDS } from '../../identity/names/name.js';
import { wordsOf } from '../../identity/names/words.js';
import type { Transaction } from '../../store/contract.js';
import { TermPages } from '../../store/layout/term-pages.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import type { RegistryState } from '../state/registry-state.js';
import { headCode, tailCode, wholeLabelCode } from './word-codes.js';

export const isLabel = (meaning: Meaning): boolean => meaning.relation === 'label';

/** Labels may be long, and a page of terms has 64. */
const PAGES_PER_SLICE = 16;

function addEntries(entries: Tuples, literal: number, text: string): void {
  const words = wordsOf(literalValue(text));
  entries.push(wholeLabelCode(words), literal, 0);
  for (let at = 0; at < Math.min(words.length, MAX_WORDS); at++)
    entries.push(headCode(words[at]!), literal, tailCode(words[at]!));
}

function* slicesByPage(sorted: Int32Array): Generator<Int32Array> {
  const pageAt = (at: number): number => sorted[at]! >>> PAGE_BITS;
  for (let from = 0, to = 0; from < sorted.length; from = to) {
    for (let pages = 0; pages < PAGES_PER_SLICE && to < sorted.length; pages++)
      for (const page = pageAt(to); to < sorted.length && pageAt(to) === page;) to++;
    yield sorted.subarray(from, to);
  }
}

/** (head code, literal, tail code) for each word of each literal, and one entry for the whole. */
async function entriesOf(state: RegistryState, literals: Int32Array): Promise<ReadonlyTuples> {
  const entries = new Tuples(literals.length * 3);
  // A write keeps what it loads, so the labels that it has not made itself are read apart.
  const stored = new TermPages(state.tables, state.terms.nextId);
  for (const some of slicesByPage(literals)) {
    const terms = some[0]! < state.nodes.firstFresh ? stored : state.terms;
    await terms.load(some);
    terms
      .list(some)
      .texts()
      .forEach((text, i) => isLiteral(text) && addEntries(entries, some[i]!, text));
    stored.trim(0);
  }
  return entries.sort();
}

export async function updateLabelIndex(
  state: RegistryState,
  { added, removed }: Difference,
  transaction: Transaction,
): Promise<void> {
  const { meanings, words } = state;
  const labelsIn = async (statements: ReadonlyTuples): Promise<Int32Array> =>
    sortedDistinct((await meanings.select(statements, isLabel)).column(1));
  const doubted = await labelsIn(removed);
  const stillLabels = new Set(await labelsIn(await state.statements.withObjects(doubted)));
  await words.remove(
    transaction,
    await entriesOf(
      state,
      doubted.filter((literal) => !stillLabels.has(literal)),
    ),
  );
  await words.add(transaction, await entriesOf(state, await labelsIn(added)));
}
