import { PAGE_BITS } from '../../collections/sparse-ints.js';
import { ReferentError } from '../../errors.js';
import type { Data, Table, Tables } from '../contract.js';

const PAGES_PER_READ = 4096;

export function damaged(what: string, cause?: unknown): ReferentError {
  return new ReferentError(
    'storage-damaged',
    `${what}. Run "referent check --rebuild", or restore a backup.`,
    {},
    { cause },
  );
}

export const missingRow = (table: Table, key: number): ReferentError =>
  damaged(`Row ${key} of the registry's ${table} is missing`);

/** Rows that each hold 64 consecutive terms, fetched in batches and then read without waiting. */
export abstract class Pages<T extends Table> {
  protected isLoaded: (true | undefined)[] = [];
  private fetchedCount = 0;

  constructor(
    private readonly tables: Tables,
    private readonly table: T,
  ) {}

  protected abstract keep(page: number, data: Data<T>): void;
  protected abstract forget(): void;

  async load(terms: ArrayLike<number>): Promise<void> {
    let wanted: Set<number> | undefined;
    for (let i = 0; i < terms.length; i++) {
      const page = terms[i]! >>> PAGE_BITS;
      if (!this.isLoaded[page]) (wanted ??= new Set()).add(page);
    }
    if (!wanted) return;
    const pages = Int32Array.from(wanted).sort();
    for (let from = 0; from < pages.length; from += PAGES_PER_READ) {
      const keys = Array.from(pages.subarray(from, from + PAGES_PER_READ));
      (await this.tables.get(this.table, keys)).forEach((data, i) => {
        if (data === undefined) throw missingRow(this.table, keys[i]!);
        this.keep(keys[i]!, data);
        this.isLoaded[keys[i]!] = true;
      });
    }
    this.fetchedCount += pages.length;
  }

  /** Bounds the memory of a long read, which calls this between batches. */
  trim(maxPages: number): void {
    if (this.fetchedCount <= maxPages) return;
    this.isLoaded = [];
    this.fetchedCount = 0;
    this.forget();
  }
}
