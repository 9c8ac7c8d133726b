import { Triples } from '../../collections/triples.js';
import { ReferentError } from '../../errors.js';
import { literalValue } from '../../formats/term-text.js';
import { IS_URI } from '../../identity/traits.js';
import { isStorable } from '../../uri/index.js';
import { pageSize } from '../cursors.js';
import { findNodes, SPELLING_LENGTH } from '../index/dictionary.js';
import { codeRanges, isLabel, wholeLabelCode, wordsOf } from '../index/label-index.js';
import type { View } from '../index/view.js';
import { labelsOf } from './labels.js';
import { clustersOf } from './locate.js';
import { refOf } from './resolution.js';
import type { SearchResult } from '../types.js';

const MAX_QUERY_LENGTH = 2000;
const MAX_QUERY_WORDS = 8;
/** These bound a search however common its words are. An exact label is found regardless. */
const ENTRIES_PER_WORD = 50_000;
const LABELS_COMPARED = 500;
const ENTRIES_OF_RARE_WORD = 2000;
const URIS_PER_RESULT = 5;
/** How far a search goes through URIs that are out of use, and through statements that are no labels. */
const URIS_EXAMINED = 200_000;
const STATEMENTS_EXAMINED = 2_000_000;
const URIS_PER_READ = 5000;

interface Hit {
  term: number;
  score: number;
  label?: string;
}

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

async function urisStartingWith(view: View, text: string, count: number): Promise<Hit[]> {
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

async function literalsWith(
  view: View,
  head: [number, number],
  tail: [number, number],
  maxEntries: number,
): Promise<{ literals: Set<number>; isWhole: boolean }> {
  const literals = new Set<number>();
  let examined = 0;
  for await (const entries of view.words.between(...head)) {
    entries.forEach((_head, literal, code) => code >= tail[0] && code <= tail[1] && literals.add(literal));
    if ((examined += entries.length) >= maxEntries) return { literals, isWhole: false };
  }
  return { literals, isWhole: true };
}

async function candidateLabels(view: View, words: string[]): Promise<number[]> {
  const whole = wholeLabelCode(words);
  const exact = [...(await literalsWith(view, [whole, whole], [0, 0], ENTRIES_PER_WORD)).literals];
  const ranges = words.slice(0, MAX_QUERY_WORDS).map(codeRanges);
  // One rare word leaves few enough labels to compare, and spares reading the common ones.
  for (const { head, tail } of ranges) {
    const { literals, isWhole } = await literalsWith(view, head, tail, ENTRIES_OF_RARE_WORD);
    if (isWhole && literals.size <= LABELS_COMPARED) return [...new Set([...exact, ...literals])];
  }
  const lists = [];
  for (const { head, tail } of ranges) lists.push(await literalsWith(view, head, tail, ENTRIES_PER_WORD));
  const [rarest, ...others] = lists.sort(
    (a, b) => Number(b.isWhole) - Number(a.isWhole) || a.literals.size - b.literals.size,
  );
  const possible = [...rarest!.literals].filter((literal) =>
    others.every(({ literals, isWhole }) => !isWhole || literals.has(literal)),
  );
  const certain = possible.filter((literal) => others.every(({ literals }) => literals.has(literal)));
  return [...new Set([...exact, ...certain, ...possible])].slice(0, LABELS_COMPARED);
}

/** Up to `count` for each literal. A country's name is one thing's label, and the value of thousands of other statements. */
async function labelStatements(view: View, literals: number[], count: number): Promise<Triples> {
  await view.nodes.load(literals);
  const isCommon = (literal: number): boolean => view.nodes.usesOf(literal) > count;
  const rare = await view.statements.withObjects(literals.filter((literal) => !isCommon(literal)));
  const labelling = new Triples();
  labelling.append(await view.meanings.select(rare, isLabel));
  let examined = 0;
  for (const literal of literals.filter(isCommon)) {
    const full = labelling.length + count;
    for await (const rows of view.statements.byObject.between(literal, literal)) {
      const labels = await view.meanings.select(rows.reordered(1, 0, 2), isLabel);
      labelling.append(labels.slice(0, Math.min(labels.length, full - labelling.length)));
      if (labelling.length >= full || (examined += rows.length) > STATEMENTS_EXAMINED) break;
    }
  }
  return labelling;
}

/** Each word searched for must start a word of the label. The more of the label they cover, the higher the score. */
async function labelsMatching(view: View, text: string, count: number): Promise<Hit[]> {
  const words = wordsOf(text);
  if (words.length === 0) return [];
  const literals = await candidateLabels(view, words);
  await view.terms.load(literals);
  const scored = literals.flatMap((literal) => {
    const label = literalValue(view.terms.text(literal));
    const own = wordsOf(label);
    if (!words.every((word) => own.some((ownWord) => ownWord.startsWith(word)))) return [];
    const score =
      own.join(' ') === words.join(' ') ? 1 : 0.9 * Math.min(1, words.join('').length / own.join('').length);
    return [{ literal, label, score }];
  });
  const best = new Map(
    scored
      .sort((a, b) => b.score - a.score || Number(b.label === text) - Number(a.label === text))
      .slice(0, count)
      .map((entry) => [entry.literal, entry]),
  );
  const labelling = await labelStatements(view, [...best.keys()], count);
  const rank = new Map([...best.keys()].map((literal, i) => [literal, i]));
  return labelling
    .map((term, literal) => ({ term, ...best.get(literal)! }))
    .sort((a, b) => rank.get(a.literal)! - rank.get(b.literal)!);
}

/** Finds clusters by the start of a URI or CURIE, or by the starts of the words of a label. */
export async function search(view: View, asked: string, { limit }: { limit?: number } = {}): Promise<SearchResult[]> {
  const size = pageSize(limit, 20);
  const text = asked.trim();
  if (text === '' || text.length > MAX_QUERY_LENGTH || text.includes('\0')) {
    throw new ReferentError('invalid-argument', `A search is text of 1 to ${MAX_QUERY_LENGTH} characters.`);
  }
  const count = size * URIS_PER_RESULT;
  const hits = /^[a-z][\w.+-]*:\S*$/i.test(text) ? await urisStartingWith(view, text, count) : [];
  if (!text.includes('://')) hits.push(...(await labelsMatching(view, text, count)));
  await view.nodes.loadNodes(hits.map(({ term }) => term));
  const byCluster = new Map<number, Hit>();
  for (const hit of hits.sort((a, b) => b.score - a.score)) {
    const key = view.nodes.clusterOf(hit.term);
    if (key !== 0 && !byCluster.has(key) && byCluster.size < count) byCluster.set(key, hit);
  }
  const found = [...byCluster.values()];
  const clusters = await clustersOf(
    view,
    found.map(({ term }) => term),
  );
  const shown = found
    .map((hit, i) => ({ ...hit, cluster: clusters[i]! }))
    .filter(({ cluster }) => cluster.size > 0)
    .sort((a, b) => b.score - a.score || b.cluster.size - a.cluster.size)
    .slice(0, size);
  const labels = await labelsOf(
    view,
    shown.map(({ cluster }) => cluster),
  );
  await view.loadNames(shown.map(({ term }) => view.nodes.nodeOf(term)));
  return shown.map(({ term, score, cluster, label: matched }, i) => {
    const label = matched ?? labels[i];
    const uri = view.nodes.traitsOf(term) & IS_URI ? view.canonicalOf(term) : cluster.preferred;
    return { uri, ...refOf(cluster), kind: cluster.kind, ...(label !== undefined && { label }), score };
  });
}
