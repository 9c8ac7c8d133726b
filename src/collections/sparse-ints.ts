import { grown } from './int-list.js';
import { keepWarm, WARM_BATCH } from './warm.js';

export const PAGE_BITS = 6;
export const PAGE_SIZE = 1 << PAGE_BITS;
export const PAGE_MASK = PAGE_SIZE - 1;
const SECTION_BITS = 14;
const PAGES_PER_SECTION = 1 << (SECTION_BITS - PAGE_BITS);
const scratch = new Int32Array(WARM_BATCH * 2);
const NO_SECTIONS = new Int32Array(0);
const NO_PAGES = new Int32Array(PAGES_PER_SECTION);
const NO_VALUES = new Int32Array(PAGE_SIZE);

/**
 * A map between 32-bit integers, where a key is not negative and absent is 0. It is cheap for ten keys and for twenty
 * million: its pages are packed into one array, which for a few million keys stays in the processor's cache.
 * The first section of `pages` and the first page of `values` stay zero, and stand for all that are absent.
 */
export class SparseInts {
  /** By section of keys: where its entries start in `pages`. */
  private sections = NO_SECTIONS;
  /** By page of keys: where its values start. */
  private pages = NO_PAGES;
  private values = NO_VALUES;
  private pagesEnd = PAGES_PER_SECTION;
  private valuesEnd = PAGE_SIZE;

  get(key: number): number {
    return this.values[this.pages[this.entryOf(key)]! + (key & PAGE_MASK)]!;
  }

  set(key: number, value: number): void {
    let start = this.pages[this.entryOf(key)]!;
    if (start === 0) {
      if (value === 0) return;
      start = this.addPage(key);
    }
    this.values[start + (key & PAGE_MASK)] = value;
  }

  /** Reads ahead, for a caller about to ask for these keys. */
  warm(keys: Int32Array): void {
    // The places come first, which leaves a loop short enough for many reads to be under way at once.
    const places = keys.length <= scratch.length ? scratch : new Int32Array(keys.length);
    for (let i = 0; i < keys.length; i++) places[i] = this.pages[this.entryOf(keys[i]!)]! + (keys[i]! & PAGE_MASK);
    const { values } = this;
    let read = 0;
    for (let i = 0; i < keys.length; i++) read ^= values[places[i]!]!;
    keepWarm(read);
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
