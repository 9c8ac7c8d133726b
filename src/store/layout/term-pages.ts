import { inSlices } from '../../collections/maps.js';
import { PAGE_BITS, PAGE_MASK, PAGE_SIZE, SparseInts } from '../../collections/sparse-ints.js';
import { keepWarm } from '../../collections/warm.js';
import { ReferentError } from '../../errors.js';
import type { Row, Tables, Transaction } from '../contract.js';
import { Pages } from './pages.js';
import { MAX_ID } from './triple-set.js';

/** Ids below this have no text: 0 is the default graph, and the rest are free for the layers above. */
export const FIRST_TERM = PAGE_SIZE;

function commonPrefix(texts: string[]): string {
  // The least and the greatest text share what all of them share.
  let least = texts[0]!;
  let greatest = least;
  for (const text of texts) {
    if (text > greatest) greatest = text;
    else if (text < least) least = text;
  }
  let length = 0;
  while (length < least.length && least.charCodeAt(length) === greatest.charCodeAt(length)) length++;
  const endsInHighSurrogate = (least.charCodeAt(length - 1) & 0xfc00) === 0xd800;
  return least.slice(0, endsInHighSurrogate ? length - 1 : length);
}

/** What the page's texts all start with on the first line, then the rest of each on a line of its own. */
function encode(texts: string[]): string {
  const prefix = commonPrefix(texts);
  const lines = [prefix];
  for (const text of texts) lines.push(text.slice(prefix.length));
  lines.push('');
  return lines.join('\n');
}

/** The text of every term, by id. Ids are given in order, and a term is never changed or removed. */
export class TermPages extends Pages<'terms'> {
  private lines: string[] = [];
  private prefixes: string[] = [];
  /** By term: where its line ends. */
  private ends = new SparseInts();

  constructor(
    tables: Tables,
    /** The id that the next term will get. */
    public nextId: number,
  ) {
    super(tables, 'terms');
  }

  protected keep(page: number, lines: string): void {
    let end = lines.indexOf('\n');
    this.lines[page] = lines;
    this.prefixes[page] = lines.slice(0, end);
    for (let term = page << PAGE_BITS; end < lines.length - 1; term++)
      this.ends.set(term, (end = lines.indexOf('\n', end + 1)));
  }

  protected forget(): void {
    this.lines = [];
    this.prefixes = [];
    this.ends = new SparseInts();
  }

  text(term: number): string {
    const prefix = this.prefixes[term >>> PAGE_BITS]!;
    const start = (term & PAGE_MASK) === 0 ? prefix.length : this.ends.get(term - 1);
    return prefix + this.lines[term >>> PAGE_BITS]!.slice(start + 1, this.ends.get(term));
  }

  /** Reads ahead, for a caller about to ask for the text of these loaded terms. */
  warm(terms: Int32Array): void {
    const { lines, prefixes } = this;
    this.ends.warm(terms);
    let read = 0;
    for (let i = 0; i < terms.length; i++)
      read ^= lines[terms[i]! >>> PAGE_BITS]!.length ^ prefixes[terms[i]! >>> PAGE_BITS]!.length;
    for (let i = 0; i < terms.length; i++) read ^= lines[terms[i]! >>> PAGE_BITS]!.charCodeAt(this.ends.get(terms[i]!));
    keepWarm(read);
  }

  /** Gives them the next ids. */
  async append(transaction: Transaction, texts: string[]): Promise<void> {
    if (texts.length === 0) return;
    if (this.nextId + texts.length > MAX_ID) {
      throw new ReferentError('limit-exceeded', 'A registry holds at most 2.1 billion distinct terms.');
    }
    const pageStart = this.nextId & ~PAGE_MASK;
    if (pageStart < this.nextId) await this.load([pageStart]);
    const earlier = Array.from({ length: this.nextId - pageStart }, (_, i) => this.text(pageStart + i));
    const rows: Row<'terms'>[] = [];
    for (const pageTexts of inSlices(earlier.concat(texts), PAGE_SIZE)) {
      const page = (pageStart >>> PAGE_BITS) + rows.length;
      const lines = encode(pageTexts);
      this.keep(page, lines);
      this.isLoaded[page] = true;
      rows.push([page, lines]);
    }
    this.nextId += texts.length;
    await transaction.put('terms', rows);
  }
}
