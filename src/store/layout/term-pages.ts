import { inSlices } from '../../collections/maps.js';
import { ReferentError } from '../../errors.js';
import type { Row, Tables, Transaction } from '../contract.js';
import { PAGE_BITS, PAGE_MASK, PAGE_SIZE, Pages } from './pages.js';
import { MAX_ID } from './triple-set.js';

/** Ids below this have no text: 0 is the default graph, and the rest are free for the layers above. */
export const FIRST_TERM = PAGE_SIZE;

/** What the page's texts all start with on the first line, then the rest of each on a line of its own. */
interface TermPage {
  lines: string;
  prefix: string;
  lineEnds: number[] | undefined;
}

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

function encode(texts: string[]): string {
  const prefix = commonPrefix(texts);
  const lines = [prefix];
  for (const text of texts) lines.push(text.slice(prefix.length));
  lines.push('');
  return lines.join('\n');
}

function findLineEnds(lines: string): number[] {
  const ends: number[] = [];
  for (let end = lines.indexOf('\n'); end >= 0; end = lines.indexOf('\n', end + 1)) ends.push(end);
  return ends;
}

/** The text of every term, by id. Ids are given in order, and a term is never changed or removed. */
export class TermPages extends Pages<'terms', TermPage> {
  constructor(
    tables: Tables,
    /** The id that the next term will get. */
    public nextId: number,
  ) {
    super(tables, 'terms');
  }

  protected decode(lines: string): TermPage {
    return { lines, prefix: lines.slice(0, lines.indexOf('\n')), lineEnds: undefined };
  }

  text(term: number): string {
    const page = this.pages[term >>> PAGE_BITS]!;
    const ends = (page.lineEnds ??= findLineEnds(page.lines));
    const line = term & PAGE_MASK;
    return page.prefix + page.lines.slice(ends[line]! + 1, ends[line + 1]);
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
      this.pages[page] = this.decode(lines);
      rows.push([page, lines]);
    }
    this.nextId += texts.length;
    await transaction.put('terms', rows);
  }
}
