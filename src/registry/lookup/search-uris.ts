import { isStorable } from '../../uri/index.js';
import { findNodes } from '../index/dictionary.js';
import type { View } from '../index/view.js';
import type { Hit } from './search.js';
import { SPELLING_LENGTH } from '../index/intern.js';

/** How far a search goes through URIs that are out of use. */
const URIS_EXAMINED = 200_000;
const URIS_PER_READ = 5000;

const byteOrder = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** Where the terms that are at least `start` begin in each sorted run. All runs are searched in step, a read for each level. */
async function runsFrom(view: View, start: string): Promise<{ low: number; end: number }[]> {
  const ranges = view.state.sortedRuns.map(([low, end]) => ({ low, high: end, end }));
  for (let open = ranges; (open = open.filter(({ low, high }) => low < high)).length > 0;) {
    await view.terms.load(open.map(({ low, high }) => (low + high) >>> 1));
    for (const range of open) {
      const middle = (range.low + range.high) >>> 1;
      if (byteOrder(view.terms.text(middle), start) < 0) range.low = middle + 1;
      else range.high = middle;
    }
  }
  return ranges;
}

/** Gives the next terms of a sorted list, about as many as are asked for, and none at its end. */
type SortedTerms = (count: number) => Promise<number[]> | number[];

async function sortedListsFrom(view: View, start: string): Promise<SortedTerms[]> {
  let from = start.slice(0, SPELLING_LENGTH).toWellFormed();
  const given = new Set<number>();
  const spellings: SortedTerms = async (count) => {
    const rows = await view.tables.spellings(from, count + 1);
    from = rows.at(-1)?.[0] ?? from;
    return rows.map(([, term]) => term).filter((term) => given.size < given.add(term).size);
  };
  const runs = (await runsFrom(view, start)).map(
    (run): SortedTerms =>
      (count) =>
        Array.from({ length: Math.min(count, run.end - run.low) }, () => run.low++),
  );
  return [spellings, ...runs];
}

/** A term is never removed, so any number of those with this start may be out of use. */
async function termsInUse(view: View, list: SortedTerms, start: string, count: number): Promise<number[]> {
  const found: number[] = [];
  const listedStart = start.slice(0, SPELLING_LENGTH);
  for (let examined = 0; found.length < count && examined < URIS_EXAMINED;) {
    const terms = await list(Math.max(count, Math.min(examined, URIS_PER_READ)));
    await view.terms.load(terms);
    const starting = terms.filter((term) => view.terms.text(term).startsWith(start));
    await view.nodes.load(starting);
    found.push(...starting.filter((term) => view.nodes.usesOf(term) > 0));
    if (terms.length === 0 || !view.terms.text(terms.at(-1)!).startsWith(listedStart)) break;
    examined += terms.length;
  }
  return found.slice(0, count);
}

export async function urisStartingWith(view: View, text: string, count: number): Promise<Hit[]> {
  const uri = view.settings.expand(text);
  const starts = new Set([uri]);
  const hits: Hit[] = [];
  if (isStorable(uri)) {
    const { canonical, key } = view.settings.rules.identify(uri);
    starts.add(canonical).add(key);
    for (const term of await findNodes(view, [uri])) if (term) hits.push({ term, score: 1 });
  }
  for (const start of starts) {
    for (const list of await sortedListsFrom(view, start)) {
      for (const term of await termsInUse(view, list, start, count))
        hits.push({ term, score: start.length / view.terms.text(term).length });
    }
  }
  return hits;
}
