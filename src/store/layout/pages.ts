import { IntList, sortedDistinct } from '../../collections/int-list.js';
import { inSlices } from '../../collections/maps.js';
import { PAGE_BITS, PAGE_SIZE, SparseInts } from '../../collections/sparse-ints.js';
import { ReferentError } from '../../common/errors.js';
import type { Data, Row, Table, Tables } from '../contract.js';
import { damagedTable, RUN_CHECK } from '../damage.js';
import { scanAll } from '../scan-all.js';

const PAGES_PER_READ = 4096;

/** For a row that fits its checksum and still makes no sense. */
export const damaged = (what: string, cause?: unknown): ReferentError =>
  new ReferentError('storage-damaged', `${what}. ${RUN_CHECK}.`, {}, { cause });

export const missingRow = (table: Table, key: number): ReferentError =>
  damagedTable(table, `the row for key ${key} is missing`);

/** A fault in the caller, and never in the data: an answer of 0 would pass for "none". */
export const notLoaded = (what: string): Error => new Error(`${what} was read before it was loaded`);

/** Rows that each hold 64 consecutive terms, fetched in batches and then read without waiting. */
export abstract class Pages<T extends Table> {
  private loaded = new SparseInts();
  private fetchedCount = 0;
  private fetchedBytes = 0;
  /** No page before this one is missing. The first page holds no term. */
  private firstMissing = 1;

  constructor(
    private readonly tables: Tables,
    private readonly table: T,
  ) {}

  protected abstract keep(page: number, data: Data<T>): void;
  protected abstract forget(): void;

  protected markLoaded(page: number): void {
    this.loaded.set(page, 1);
    while (this.loaded.get(this.firstMissing) !== 0) this.firstMissing++;
  }

  /** Whether every term below this one is loaded, as in a write that reaches all over the registry. */
  protected hasAllBelow(end: number): boolean {
    return this.firstMissing * PAGE_SIZE >= end;
  }

  protected assertLoaded(term: number): void {
    if (!this.isLoaded(term >>> PAGE_BITS)) throw this.notLoaded(term);
  }

  private isLoaded(page: number): boolean {
    return (page < this.firstMissing && page > 0) || this.loaded.get(page) !== 0;
  }

  /** Apart from `assertLoaded`, so that it stays small enough to be inlined. */
  private notLoaded(term: number): Error {
    return notLoaded(`Term ${term} of "${this.table}"`);
  }

  private missingPages(terms: ArrayLike<number>): number[] {
    let wanted: IntList | undefined;
    for (let i = 0, last = -1; i < terms.length; i++) {
      const page = terms[i]! >>> PAGE_BITS;
      if (page !== last && !this.isLoaded(page)) (wanted ??= new IntList()).push(page);
      last = page;
    }
    return wanted ? Array.from(sortedDistinct(wanted.values())) : [];
  }

  /** Several loads may be under way at once. */
  async load(terms: ArrayLike<number>): Promise<void> {
    const pages = this.missingPages(terms);
    if (pages.length === 0) return;
    const fetch = async (keys: number[]): Promise<void> => {
      (await this.tables.get(this.table, keys)).forEach((data, i) => {
        if (data === undefined) throw missingRow(this.table, keys[i]!);
        this.take(keys[i]!, data);
      });
    };
    await Promise.all(Array.from(inSlices(pages, PAGES_PER_READ), fetch));
  }

  /** Loads the terms from `first`, which starts a page, up to `end`. It gives them in slices of a bounded size. */
  async *loadRange(first: number, end: number): AsyncGenerator<Int32Array> {
    const batches = scanAll(this.tables, this.table, first >>> PAGE_BITS);
    let reading: Promise<IteratorResult<Row<T>[]>> | undefined;
    for (let from = first, to = first; from < end; from = to) {
      const rows: Row<T>[] = (await (reading ?? batches.next())).value ?? [];
      do {
        const [page, row] = [to >>> PAGE_BITS, rows[(to - from) >>> PAGE_BITS]];
        if (row?.[0] !== page) throw missingRow(this.table, page);
        this.take(page, row[1]);
      } while ((to += PAGE_SIZE) < Math.min(end, from + rows.length * PAGE_SIZE));
      // The database reads on meanwhile. A failure is thrown in its turn.
      if (to < end) (reading = batches.next()).catch(() => {});
      yield new Int32Array(Math.min(to, end) - from).map((_, i) => from + i);
    }
  }

  private take(page: number, data: Data<T>): void {
    if (this.loaded.get(page) !== 0) return;
    this.keep(page, data);
    this.markLoaded(page);
    this.fetchedCount++;
    this.fetchedBytes += data.length;
  }

  /** Bounds the memory of a long read, which calls this between batches. */
  trim(maxPages: number, maxBytes = Infinity): void {
    if (this.fetchedCount <= maxPages && this.fetchedBytes <= maxBytes) return;
    this.loaded = new SparseInts();
    this.fetchedCount = this.fetchedBytes = 0;
    this.firstMissing = 1;
    this.forget();
  }
}
