import { compareSpans } from '../../collections/spans.js';
import { TextList } from '../../collections/text-list.js';
import { sortedDistinct } from '../../collections/int-list.js';
import { type TextPool, TEXTS_PER_BATCH } from '../../collections/text-pool.js';
import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { workAhead } from '../../collections/work-ahead.js';
import { IS_URI } from '../../identity/traits.js';
import { FIRST_TERM } from '../../store/layout/term-pages.js';
import { type Names, namesOf } from './names.js';
import type { RegistryState } from '../state/registry-state.js';

/** The nodes with these hashes, as sorted (hash, node, cluster), with their spellings loaded. */
export async function candidatesFor(state: RegistryState, names: Names): Promise<ReadonlyTuples> {
  const hashes = sortedDistinct(state.nodes.nameFilter?.sift(names) ?? names.hashes);
  const candidates = new Tuples();
  if (state.nodes.hasStoredNames) candidates.append(Tuples.of(await state.tables.names(hashes)));
  for (const unsaved of state.nodes.unsavedNames)
    for (const hash of hashes)
      for (let row = unsaved.firstAtLeast(hash); row < unsaved.length && unsaved.at(row, 0) === hash; row++)
        candidates.pushFrom(unsaved.data, row * 3);
  await state.terms.load(await state.nodes.loadSpellings(candidates.column(1)));
  return candidates.sort();
}

/** For each text: its term if it is stored. Otherwise the node that it is a variant of, negated, or else 0. */
export function match(state: RegistryState, texts: TextList, names: Names, candidates: ReadonlyTuples): Int32Array {
  const { nodes, terms, policy } = state;
  const known = new Map<string, number>();
  const variantsOf = new Map<number, Map<string, number>>();
  if (candidates.length === 0) return new Int32Array(texts.length);
  return names.hashes.map((hash, i) => {
    const row = candidates.firstAtLeast(hash);
    if (row === candidates.length || candidates.at(row, 0) !== hash) return 0;
    if (compareSpans(terms.span(candidates.at(row, 1)), texts.span(i)) === 0) return candidates.at(row, 1);
    // One URI can have thousands of spellings, so the spellings with one hash are indexed once for the whole batch.
    if (!variantsOf.has(hash)) {
      const sharing = Array.from(candidates.startingWith(hash).column(1));
      variantsOf.set(hash, new Map(sharing.map((node) => [state.keyOf(node), node])));
      for (const node of sharing) for (const term of nodes.spellingsOf(node)) known.set(terms.text(term), term);
    }
    const text = texts.text(i);
    const node = names.traits[i]! & IS_URI ? variantsOf.get(hash)!.get(policy.rules.identify(text).key) : undefined;
    return known.get(text) ?? (node === undefined ? 0 : -node);
  });
}

/**
 * Finds the texts of a pool that are stored, by looking up every stored term there. It puts their terms in `ids`, by
 * their numbers in the pool, and gives how many it found. Those need no sorting, no naming and no row of `names`.
 */
export async function recognize(state: RegistryState, pool: TextPool, ids: Int32Array): Promise<number> {
  const { terms, nodes } = state;
  const texts = new TextList();
  let count = 0;
  const load = (slice: Int32Array): Promise<Int32Array> => nodes.load(slice).then(() => slice);
  for await (const slice of workAhead(terms.loadRange(FIRST_TERM, terms.nextId), 1, load)) {
    for (let from = 0; from < slice.length; from += TEXTS_PER_BATCH) {
      texts.clear();
      for (let i = from; i < Math.min(from + TEXTS_PER_BATCH, slice.length); i++) terms.copyTo(texts, slice[i]!);
      pool.findAll(texts, (i, number) => {
        ids[number] = slice[from + i]!;
        count++;
      });
    }
  }
  return count;
}

async function matchAll(state: RegistryState, texts: string[]): Promise<number[]> {
  const names = namesOf(state.policy.rules, texts);
  return Array.from(match(state, TextList.of(texts), names, await candidatesFor(state, names)));
}

/** The ids of these very texts, with 0 for each that was never stored. */
export async function findTerms(state: RegistryState, texts: string[]): Promise<number[]> {
  return (await matchAll(state, texts)).map((term) => Math.max(term, 0));
}

/** The nodes of these URIs in any spelling, or 0. Their spellings are loaded. */
export async function findNodes(state: RegistryState, uris: string[]): Promise<number[]> {
  return (await matchAll(state, uris)).map((term) => (term > 0 ? state.nodes.nodeOf(term) : Math.abs(term)));
}
