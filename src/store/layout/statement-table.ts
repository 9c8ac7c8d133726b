import { sortedDistinct } from '../../collections/int-list.js';
import { IntMap } from '../../collections/int-map.js';
import { addTo, inSlices } from '../../collections/maps.js';
import { type Column, type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import type { PageEnd } from '../../identity/page-links.js';
import type { Row, Tables, Transaction } from '../contract.js';
import { scanAll } from '../scan-all.js';
import { notLoaded } from './pages.js';
import { FIRST_TERM, type TermPages } from './term-pages.js';
import { type Difference, TupleSet } from './tuple-set.js';

/** All of a statement but its subject and object. Many statements share one, so it is stored once, as a term. */
export interface Context {
  predicate: number;
  /** 0 for the default graph. */
  graph: number;
  /** A literal with the source's name. */
  source: number;
  confidence: number;
  curated: boolean;
  /** The curator, so that two who say the same make two statements. It must not go into an answer. */
  by?: string;
  disputed: boolean;
  /** A literal with the metadata of the statement's mapping set, or 0. */
  set: number;
  /** What else its file said about the statement, as text. */
  slots: string;
  /** Only in the context of an implied statement: the end at which the stated one has a page. */
  viaPage?: PageEnd;
}

/** The terms that a context names, which `compact` must keep for it. */
export const termsIn = ({ predicate, graph, source, set }: Context): number[] => [predicate, graph, source, set];

const PAGE_ENDS = [undefined, 'subject', 'object'] as const;

export function contextText(context: Context): string {
  const { predicate, graph, source, confidence, curated, by, disputed, set, slots, viaPage } = context;
  const flags = Number(disputed) + PAGE_ENDS.indexOf(viaPage) * 2;
  const curator = by === undefined ? Number(curated) : `@${encodeURIComponent(by)}`;
  const plain = `!${predicate} ${graph} ${source} ${confidence} ${curator} ${flags}`;
  return set === 0 && slots === '' ? plain : `${plain} ${set} ${slots}`;
}

function parseContext(text: string): Context {
  const fields = text.slice(1).split(' ', 7);
  const [predicate = 0, graph = 0, source = 0, confidence = 1, curated, flags = 0, set = 0] = fields.map(Number);
  const by = fields[4]?.startsWith('@') ? decodeURIComponent(fields[4].slice(1)) : undefined;
  const slots = fields.length < 7 ? '' : text.slice(fields.reduce((at, { length }) => at + length + 1, 1));
  const [disputed, viaPage] = [(flags & 1) === 1, PAGE_ENDS[flags >> 1]];
  return {
    predicate,
    graph,
    source,
    confidence,
    curated: curated === 1 || by !== undefined,
    by,
    disputed,
    set,
    slots,
    viaPage,
  };
}

const FACETS = ['predicate', 'graph', 'source'] as const;
export type Facet = (typeof FACETS)[number];
const COUNTED = [...FACETS, 'context'] as const;
type Counted = (typeof COUNTED)[number];

const CONTEXTS_PER_READ = 4096;
const FEW_STATEMENTS = 128;
const COUNTS_PER_KIND = 2 ** 32;
const countKey = (counted: Counted, term: number): number => COUNTED.indexOf(counted) * COUNTS_PER_KIND + term;

/** Statements as (subject, object, context), found from any position. Every list that it gives has that order of columns. */
export class StatementTable {
  readonly bySubject: TupleSet;
  readonly byObject: TupleSet;
  private readonly byContext: TupleSet;
  /** (term, facet, context) for each context in use. */
  private readonly facets: TupleSet;
  /** How many more contexts are in use than before its updates. */
  contextGrowth = 0;
  private readonly contexts = new IntMap<Context>();

  constructor(
    private readonly tables: Tables,
    private readonly terms: TermPages,
  ) {
    this.bySubject = new TupleSet(tables, 'subjects');
    this.byObject = new TupleSet(tables, 'objects');
    this.byContext = new TupleSet(tables, 'contexts');
    this.facets = new TupleSet(tables, 'facets');
  }

  /** Loads the contexts of these statements, and gives the distinct ones. */
  async loadContexts(statements: ReadonlyTuples): Promise<number[]> {
    const ids = statements.distinct(2);
    await this.loadContextIds(ids.filter((id) => id >= FIRST_TERM));
    return ids;
  }

  context(id: number): Context {
    const context = this.contexts.get(id);
    if (!context) throw notLoaded(`Context ${id}`);
    return context;
  }

  withSubjects(terms: ArrayLike<number>): Promise<Tuples> {
    return this.bySubject.startingWith(sortedDistinct(terms));
  }

  async withObjects(terms: ArrayLike<number>): Promise<Tuples> {
    return (await this.byObject.startingWith(sortedDistinct(terms))).reordered(1, 0, 2);
  }

  /** The contexts in use that have this predicate, graph or source, ready for `context`. */
  async contextsWith(facet: Facet, term: number): Promise<number[]> {
    const pair = Tuples.of(Int32Array.of(term, FACETS.indexOf(facet), 0));
    const ids = Array.from((await this.facets.withPairs(pair)).column(2));
    await this.loadContextIds(ids);
    return ids;
  }

  async inContexts(contexts: ArrayLike<number>): Promise<Tuples> {
    return (await this.byContext.startingWith(sortedDistinct(contexts))).reordered(1, 2, 0);
  }

  async *streamContext(context: number): AsyncGenerator<ReadonlyTuples> {
    for await (const batch of this.byContext.between(context, context)) yield batch.reordered(1, 2, 0);
  }

  /** Like `inContexts`, in batches of bounded size. */
  async *streamContexts(contexts: number[], few = FEW_STATEMENTS): AsyncGenerator<ReadonlyTuples> {
    for (const some of inSlices(contexts, CONTEXTS_PER_READ)) {
      const counts = await this.count('context', some);
      yield await this.inContexts(some.filter((_, at) => counts[at]! <= few));
      for (const context of some.filter((_, at) => counts[at]! > few)) yield* this.streamContext(context);
    }
  }

  async count(counted: Counted, terms: readonly number[]): Promise<number[]> {
    const keys = terms.map((term) => countKey(counted, term));
    return (await this.tables.get('counts', keys)).map((count) => Number(count ?? 0));
  }

  async totalIn(contexts: readonly number[]): Promise<number> {
    return (await this.count('context', contexts)).reduce((sum, count) => sum + count, 0);
  }

  /** Each predicate, graph or source in use, with its number of statements. */
  async countAll(facet: Facet): Promise<Map<number, number>> {
    const first = countKey(facet, 0);
    const counts = new Map<number, number>();
    for await (const rows of scanAll(this.tables, 'counts', first)) {
      for (const [key, count] of rows) {
        if (key >= first + COUNTS_PER_KIND) return counts;
        counts.set(key - first, Number(count));
      }
    }
    return counts;
  }

  /** Takes sorted lists with no row in common, and gives what really changed. */
  async update(transaction: Transaction, change: Difference): Promise<Difference> {
    const effective = await this.bySubject.update(transaction, change);
    await this.updateIndexes(transaction, effective);
    return effective;
  }

  /** Fills the other tables, which are empty, from the statements by subject, and gives them. */
  async rebuild(transaction: Transaction): Promise<ReadonlyTuples> {
    const added = new Tuples();
    for await (const batch of this.bySubject.between()) added.append(batch);
    await this.updateIndexes(transaction, { added, removed: new Tuples() });
    return added;
  }

  private async loadContextIds(ids: number[]): Promise<void> {
    const missing = ids.filter((id) => !this.contexts.get(id));
    for (const some of inSlices(missing, CONTEXTS_PER_READ)) {
      await this.terms.load(some);
      for (const id of some) this.contexts.set(id, parseContext(this.terms.text(id)));
    }
  }

  private async updateIndexes(transaction: Transaction, { added, removed }: Difference): Promise<void> {
    const updateBy = async (index: TupleSet, ...order: [Column, Column, Column]): Promise<[Tuples, Tuples]> => {
      const [gained, lost] = [added.reordered(...order).sort(), removed.reordered(...order).sort()];
      await index.update(transaction, { added: gained, removed: lost });
      return [gained, lost];
    };
    for (const list of await updateBy(this.byObject, 1, 0, 2)) list.discard();
    const [gained, lost] = await updateBy(this.byContext, 2, 0, 1);
    const growth = new Map(COUNTED.map((counted) => [counted, new IntMap<number>()]));
    for (const [byContext, sign] of [
      [gained, 1],
      [lost, -1],
    ] as const) {
      await this.loadContextIds(byContext.distinct(0));
      for (let from = 0, to = 1; from < byContext.length; from = to++) {
        const context = byContext.at(from, 0);
        while (to < byContext.length && byContext.at(to, 0) === context) to++;
        for (const [counted, ofTerms] of growth)
          addTo(ofTerms, counted === 'context' ? context : this.context(context)[counted], sign * (to - from));
      }
      byContext.discard();
    }
    await this.updateCounts(transaction, growth);
  }

  private async updateCounts(transaction: Transaction, growth: Map<Counted, IntMap<number>>): Promise<void> {
    const [keys, amounts]: [number[], number[]] = [[], []];
    for (const [counted, ofTerms] of growth)
      for (const term of sortedDistinct(ofTerms.keys())) {
        keys.push(countKey(counted, term));
        amounts.push(ofTerms.get(term)!);
      }
    const rows: Row<'counts'>[] = [];
    const emptied: number[] = [];
    const newFacets = new Tuples();
    const goneFacets = new Tuples();
    (await transaction.get('counts', keys)).forEach((before, i) => {
      const key = keys[i]!;
      const count = Number(before ?? 0) + amounts[i]!;
      if (count > 0) rows.push([key, String(count)]);
      else emptied.push(key);
      const context = key - countKey('context', 0);
      if (context < 0 || (before !== undefined && count > 0)) return;
      this.contextGrowth += count > 0 ? 1 : -1;
      FACETS.forEach((facet, f) => (count > 0 ? newFacets : goneFacets).push(this.context(context)[facet], f, context));
    });
    await transaction.put('counts', rows);
    await transaction.delete('counts', emptied);
    await this.facets.remove(transaction, goneFacets.sort());
    await this.facets.add(transaction, newFacets.sort());
  }
}
