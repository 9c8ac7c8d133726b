import { ERASED } from '../../store/layout/term-pages.js';
import { isStorable } from '../../uri/index.js';
import { withEitherEscaping } from '../../uri/syntax/escapes.js';
import { findNodes, SPELLING_LENGTH } from '../terms/index.js';
import type { RegistryState } from '../state/registry-state.js';
import type { Hit } from './hit.js';

/** How far a search goes through URIs that are out of use. */
const URIS_EXAMINED = 200_000;
const URIS_PER_READ = 5000;

const byteOrder = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** Compacting leaves a term empty, or with a capital in its scheme. Either is out of order in its run. */
const mayBeErased = (text: string): boolean => text === ERASED || /^[A-Z]/.test(text);

/** The first term from this loaded one on that is surely in order, or else `end`. */
async function nextInOrder({ terms, nodes }: RegistryState, from: number, end: number): Promise<number> {
  if (!mayBeErased(terms.text(from))) return from;
  for (let at = from; at < end; at += URIS_PER_READ) {
    const some = Array.from({ length: Math.min(URIS_PER_READ, end - at) }, (_, i) => at + i);
    await Promise.all([terms.load(some), nodes.load(some)]);
    const found = some.find((term) => nodes.usesOf(term) > 0 || !mayBeErased(terms.text(term)));
    if (found !== undefined) return found;
  }
  return end;
}

/** Where the terms that are at least `start` begin in each sorted run. All runs are searched in step, a read for each level. */
async function runsFrom(state: RegistryState, start: string): Promise<{ low: number; end: number }[]> {
  const ranges = state.counters.sortedRuns.map(([low, end]) => ({ low, high: end, end }));
  for (let open = ranges; (open = open.filter(({ low, high }) => low < high)).length > 0;) {
    await state.terms.load(open.map(({ low, high }) => (low + high) >>> 1));
    for (const range of open) {
      const middle = (range.low + range.high) >>> 1;
      const probe = await nextInOrder(state, middle, range.high);
      if (probe < range.high && byteOrder(state.terms.text(probe), start) < 0) range.low = probe + 1;
      else range.high = middle;
    }
  }
  return ranges;
}

/** Gives the next terms of a sorted list, about as many as are asked for, and none at its end. */
type SortedTerms = (count: number) => Promise<number[]> | number[];

async function sortedListsFrom(state: RegistryState, start: string): Promise<SortedTerms[]> {
  let from = start.slice(0, SPELLING_LENGTH).toWellFormed();
  const given = new Set<number>();
  const spellings: SortedTerms = async (count) => {
    const rows = await state.tables.spellings(from, count + 1);
    from = rows.at(-1)?.[0] ?? from;
    return rows.map(([, term]) => term).filter((term) => given.size < given.add(term).size);
  };
  const runs = (await runsFrom(state, start)).map(
    (run): SortedTerms =>
      (count) =>
        Array.from({ length: Math.min(count, run.end - run.low) }, () => run.low++),
  );
  return [spellings, ...runs];
}

/** Terms outlast their statements, so any number of those with this start may be out of use. */
async function termsInUse(state: RegistryState, list: SortedTerms, start: string, count: number): Promise<number[]> {
  const found: number[] = [];
  const listedStart = start.slice(0, SPELLING_LENGTH);
  for (let examined = 0; found.length < count && examined < URIS_EXAMINED;) {
    const terms = await list(Math.max(count, Math.min(examined, URIS_PER_READ)));
    await state.terms.load(terms);
    const starting = terms.filter((term) => state.terms.text(term).startsWith(start));
    await state.nodes.load(starting);
    found.push(...starting.filter((term) => state.nodes.usesOf(term) > 0));
    if (terms.length === 0) break;
    const last = state.terms.text(terms.at(-1)!);
    if (!last.startsWith(listedStart) && !mayBeErased(last)) break;
    examined += terms.length;
  }
  return found.slice(0, count);
}

/** Every URI with this short start, in use or not, with its text loaded. */
export async function* termsStartingWith(state: RegistryState, start: string): AsyncGenerator<number[]> {
  for (const list of await sortedListsFrom(state, start)) {
    for (let count = 1, isDone = false; !isDone; count = Math.min(count * 16, URIS_PER_READ)) {
      const terms = await list(count);
      await state.terms.load(terms);
      const texts = terms.map((term) => state.terms.text(term));
      yield terms.filter((_, i) => texts[i]!.startsWith(start));
      isDone = terms.length === 0 || texts.some((text) => !mayBeErased(text) && !text.startsWith(start));
    }
  }
}

export async function urisStartingWith(state: RegistryState, text: string, count: number): Promise<Hit[]> {
  const uri = state.policy.expand(text);
  const starts = new Set(withEitherEscaping(uri));
  const hits: Hit[] = [];
  if (isStorable(uri)) {
    const { canonical, key } = state.policy.rules.identify(uri);
    starts.add(canonical).add(key);
    for (const term of await findNodes(state, [uri])) if (term) hits.push({ term, score: 1 });
  }
  for (const start of starts) {
    for (const list of await sortedListsFrom(state, start)) {
      for (const term of await termsInUse(state, list, start, count))
        hits.push({ term, score: start.length / state.terms.text(term).length });
    }
  }
  return hits;
}
