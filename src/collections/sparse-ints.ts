import { grown } from './int-list.js';
import { keepWarm } from './warm.js';

export const PAGE_BITS = 6;
export const PAGE_SIZE = 1 << PAGE_BITS;
export const PAGE_MASK = PAGE_SIZE - 1;
const SECTION_BITS = 14;
const PAGES_PER_SECTION = 1 << (SECTION_BITS - PAGE_BITS);
/** Keys go into a plain array when there are this many, and they are at least one in `SPARSEST` of their range. */
const MANY_KEYS = 1 << 14;
const SPARSEST = 32;

const NOTHING = new Int32Array(0);
const NO_PAGES = new Int32Array(PAGES_PER_SECTION);
const NO_VALUES = new Int32Array(PAGE_SIZE);

/**
 * A map between 32-bit integers, where a key is not negative and absent is 0. It is cheap for ten keys and for twenty
 * million: a few keys lie in pages, and many in one plain array.
 * The first section of `pages` and the first page of `values` stay zero, and stand for all that are absent.
 */
export class SparseInts {
  /** The values of the keys below its length. */
  private plain = NOTHING;
  /** By section of keys: where its entries start in `pages`. */
  private sections = NOTHING;
  /** By page of keys: where its values start. */
  private pages = NO_PAGES;
  private values = NO_VALUES;
  private pagesEnd = PAGES_PER_SECTION;
  private valuesEnd = PAGE_SIZE;

  get(key: number): number {
    const { plain } = this;
    return key < plain.length ? plain[key]! : this.values[this.pages[this.entryOf(key)]! + (key & PAGE_MASK)]!;
  }

  set(key: number, value: number): void {
    if (key < this.plain.length) this.plain[key] = value;
    else this.setInPage(key, value);
  }

  /** For a caller about to set `count` keys, all below `end`. Memory that is never written costs nothing. */
  expect(count: number, end: number): void {
    if (count < MANY_KEYS || count * SPARSEST < end || end <= this.plain.length) return;
    const plain = new Int32Array(Math.max(Math.ceil(end / PAGE_SIZE) * PAGE_SIZE, this.pagedEnd));
    plain.set(this.plain);
    for (let key = this.plain.length; key < plain.length; key += PAGE_SIZE) {
      const start = this.pages[this.entryOf(key)]!;
      if (start !== 0) plain.set(this.values.subarray(start, start + PAGE_SIZE), key);
    }
    Object.assign(this, new SparseInts(), { plain });
  }

  /** Reads ahead, for a caller about to ask for these keys. */
  warm(keys: Int32Array): void {
    const { plain } = this;
    let read = 0;
    for (let i = 0; i < keys.length; i++) if (keys[i]! < plain.length) read ^= plain[keys[i]!]!;
    keepWarm(read);
  }

  private get pagedEnd(): number {
    return this.sections.length * 2 ** SECTION_BITS;
  }

  private setInPage(key: number, value: number): void {
    let start = this.pages[this.entryOf(key)]!;
    if (start === 0) {
      if (value === 0) return;
      start = this.addPage(key);
    }
    this.values[start + (key & PAGE_MASK)] = value;
    if (this.valuesEnd === this.values.length) this.expect(this.valuesEnd, this.pagedEnd);
  }

  private entryOf(key: number): number {
    const section = key >> SECTION_BITS;
    return section < this.sections.length
      ? this.sections[section]! + ((key >> PAGE_BITS) & (PAGES_PER_SECTION - 1))
      : 0;
  }

  private addPage(key: number): number {
    const section = key >> SECTION_BITS;
    if (section >= this.sections.length) this.sections = grown(this.sections, section + 1);
    if (this.sections[section] === 0) {
      if (this.pagesEnd === this.pages.length) this.pages = grown(this.pages, PAGES_PER_SECTION * 8);
      this.sections[section] = (this.pagesEnd += PAGES_PER_SECTION) - PAGES_PER_SECTION;
    }
    if (this.valuesEnd === this.values.length) this.values = grown(this.values, PAGE_SIZE * 16);
    return (this.pages[this.entryOf(key)] = (this.valuesEnd += PAGE_SIZE) - PAGE_SIZE);
  }
}
