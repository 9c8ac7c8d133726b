import { inSlices } from '../../collections/maps.js';
import { commonLength, type Span, textOf, viewOf } from '../../collections/spans.js';
import { PAGE_BITS, PAGE_MASK, PAGE_SIZE } from '../../collections/sparse-ints.js';
import { TextList } from '../../collections/text-list.js';
import { keepWarm, WARM_BATCH } from '../../collections/warm.js';
import { ReferentError } from '../../errors.js';
import type { Row, Tables, Transaction } from '../contract.js';
import { Pages } from './pages.js';
import { RowWriter } from './row-bytes.js';
import { MAX_ID } from './triple-set.js';

/** Ids below this have no text: 0 is the default graph, and the rest are free for the layers above. */
export const FIRST_TERM = PAGE_SIZE;

const writer = new RowWriter();
const scratch = new TextList();

/**
 * A page's pieces are what its texts all start with, then the rest of each. Before them come the width of a bound, and
 * the bounds of the pieces, so that a text is read from a page as it is stored.
 */
function encode(texts: Span[]): Uint8Array {
  const first = texts[0]!;
  let prefix = commonLength(first, texts.at(-1)!);
  let total = 0;
  for (const text of texts) {
    prefix = commonLength(first, text, prefix);
    total += text.end - text.start;
  }
  const bounds = texts.length + 2;
  const pieces = total - prefix * (texts.length - 1);
  const width = 1 + bounds * 2 + pieces <= 0xffff ? 2 : 4;
  let bound = 1 + bounds * width;
  writer.begin(bound + pieces);
  writer.byte(width);
  writer.fixed(bound, width);
  writer.fixed((bound += prefix), width);
  for (const { start, end } of texts) writer.fixed((bound += end - start - prefix), width);
  writer.bytes(first.view, first.start, first.start + prefix);
  for (const { view, start, end } of texts) writer.bytes(view, start + prefix, end);
  return writer.finish();
}

const boundOf = (page: DataView, piece: number): number =>
  page.getUint8(0) === 2 ? page.getUint16(1 + piece * 2, true) : page.getInt32(1 + piece * 4, true);

/** The text of every term, by id. Ids are given in order, and a term is never changed or removed. */
export class TermPages extends Pages<'terms'> {
  private pages: DataView[] = [];

  constructor(
    tables: Tables,
    /** The id that the next term will get. */
    public nextId: number,
  ) {
    super(tables, 'terms');
  }

  protected keep(page: number, row: Uint8Array): void {
    this.pages[page] = viewOf(row);
  }

  protected forget(): void {
    this.pages = [];
  }

  /** Adds a loaded term's text to a list, and gives its place there. */
  copyTo(list: TextList, term: number): number {
    const page = this.pages[term >>> PAGE_BITS]!;
    const piece = (term & PAGE_MASK) + 1;
    list.pushJoined(page, boundOf(page, 0), boundOf(page, 1), page, boundOf(page, piece), boundOf(page, piece + 1));
    return list.length - 1;
  }

  /** It is good until the next call for any text. */
  span(term: number): Span {
    scratch.clear();
    return scratch.span(this.copyTo(scratch, term));
  }

  text(term: number): string {
    scratch.clear();
    return scratch.text(this.copyTo(scratch, term));
  }

  /** What all the texts on a loaded term's page start with. It may end in half a character. */
  startAround(term: number): string {
    const view = this.pages[term >>> PAGE_BITS]!;
    return textOf({ view, start: boundOf(view, 0), end: boundOf(view, 1) });
  }

  list(terms: Int32Array): TextList {
    const list = new TextList(terms.length * 64);
    for (let i = 0; i < terms.length; i++) {
      if (i % WARM_BATCH === 0) this.warm(terms.subarray(i, i + WARM_BATCH));
      this.copyTo(list, terms[i]!);
    }
    return list;
  }

  /** Reads ahead, for a caller about to ask for the text of these loaded terms. */
  warm(terms: Int32Array): void {
    const { pages } = this;
    let read = 0;
    for (let i = 0; i < terms.length; i++) {
      const page = pages[terms[i]! >>> PAGE_BITS]!;
      read ^= page.getUint8(0) ^ page.getUint8((terms[i]! & PAGE_MASK) * 2 + 4);
    }
    for (let i = 0; i < terms.length; i++) {
      const page = pages[terms[i]! >>> PAGE_BITS]!;
      const piece = (terms[i]! & PAGE_MASK) + 1;
      read ^= page.getUint8(boundOf(page, 0) - 1) ^ page.getUint8(boundOf(page, 1) - 1);
      read ^= page.getUint8(boundOf(page, piece) - 1) ^ page.getUint8(boundOf(page, piece + 1) - 1);
    }
    keepWarm(read);
  }

  /** Gives them the next ids. The last term is loaded, and these can be read as soon as this is called. */
  async append(transaction: Transaction, texts: Span[]): Promise<void> {
    if (texts.length === 0) return;
    if (this.nextId + texts.length > MAX_ID) {
      throw new ReferentError('limit-exceeded', 'A registry holds at most 2.1 billion distinct terms.');
    }
    const pageStart = this.nextId & ~PAGE_MASK;
    const kept = this.list(new Int32Array(this.nextId - pageStart).map((_, i) => pageStart + i));
    const earlier = Array.from({ length: kept.length }, (_, i) => kept.span(i));
    const rows: Row<'terms'>[] = [];
    for (const pageTexts of inSlices(earlier.concat(texts), PAGE_SIZE)) {
      const [page, row] = [(pageStart >>> PAGE_BITS) + rows.length, encode(pageTexts)];
      this.keep(page, row);
      this.markLoaded(page);
      rows.push([page, row]);
    }
    this.nextId += texts.length;
    await transaction.put('terms', rows);
  }
}
