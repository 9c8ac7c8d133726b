import { ReferentError } from '../../errors.js';
import type { Data, Table, Tables } from '../contract.js';

export const PAGE_BITS = 6;
export const PAGE_SIZE = 1 << PAGE_BITS;
export const PAGE_MASK = PAGE_SIZE - 1;

export function missingRow(table: Table, key: number): ReferentError {
  return new ReferentError(
    'storage-damaged',
    `Row ${key} of the registry's ${table} is missing. Run "referent check --rebuild", or restore a backup.`,
  );
}

/** Rows that each hold 64 consecutive terms, fetched in batches and then read without waiting. */
export abstract class Pages<T extends Table, Page> {
  protected pages: (Page | undefined)[] = [];
  protected fetchedCount = 0;

  constructor(
    protected readonly tables: Tables,
    private readonly table: T,
  ) {}

  protected abstract decode(data: Data<T>, page: number): Page;

  async load(terms: ArrayLike<number>): Promise<void> {
    const wanted = new Set<number>();
    for (let i = 0; i < terms.length; i++) {
      const page = terms[i]! >>> PAGE_BITS;
      if (this.pages[page] === undefined) wanted.add(page);
    }
    if (wanted.size === 0) return;
    const keys = Array.from(Int32Array.from(wanted).sort());
    (await this.tables.get(this.table, keys)).forEach((data, i) => {
      if (data === undefined) throw missingRow(this.table, keys[i]!);
      this.pages[keys[i]!] = this.decode(data, keys[i]!);
    });
    this.fetchedCount += keys.length;
  }

  /** Bounds the memory of a long read, which calls this between batches. */
  trim(maxPages: number): void {
    if (this.fetchedCount <= maxPages) return;
    this.pages = [];
    this.fetchedCount = 0;
  }
}
