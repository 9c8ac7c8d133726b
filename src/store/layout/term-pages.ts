import { commonLength, type Span } from '../../collections/spans.js';
import { PAGE_BITS, PAGE_MASK, PAGE_SIZE, SparseInts } from '../../collections/sparse-ints.js';
import { TextList } from '../../collections/text-list.js';
import { ReferentError } from '../../common/errors.js';
import type { Row, Tables, Transaction } from '../contract.js';
import { damaged, Pages } from './pages.js';
import { RowWriter } from './row-bytes.js';
import { MAX_ID } from './tuple-set.js';

/** Ids below this have no text. 0 is the default graph, and tables use the others as markers. */
export const FIRST_TERM = PAGE_SIZE;

// A page is read as it is stored. It has where the rest of each text ends, and where their common prefix ends; then
// that prefix, and the rest of each. An end takes two bytes, or four in a page that is too long for that.
const ENDS = PAGE_SIZE + 1;
const LONGEST_NARROW_PAGE = 0xffff;

/** The text of a term that `compact` has erased. No other term is empty. */
export const ERASED = '';
/** The rest of an erased text, which so takes nothing from its page's prefix. UTF-8 has no such byte. */
const ERASED_MARK = 0xff;

/** A page of URIs seldom takes more. */
export const USUAL_PAGE_BYTES = 2000;

/** How much a page takes beyond the usual, as one of long literals does. */
export const excessOf = (pageBytes: number): number => Math.max(0, pageBytes - USUAL_PAGE_BYTES);

const writer = new RowWriter();
const scratch = new TextList();

function encode(list: TextList, places: Int32Array): Uint8Array {
  const first = list.span(places.find((place) => list.lengthOf(place) > 0) ?? places[0]!);
  const prefix = commonPrefix(list, places, first);
  let length = prefix;
  for (let i = 0; i < places.length; i++) length += restLength(list, places[i]!, prefix);
  const width = ENDS * 2 + length <= LONGEST_NARROW_PAGE ? 2 : 4;
  writer.begin(ENDS * width + length);
  for (let i = 0, end = ENDS * width + prefix; i < PAGE_SIZE; i++)
    writer.fixed((end += i < places.length ? restLength(list, places[i]!, prefix) : 0), width);
  writer.fixed(ENDS * width + prefix, width);
  writer.bytes(list.view, first.start, first.start + prefix);
  writeRests(list, places, prefix);
  return writer.finish();
}

function commonPrefix(list: TextList, places: Int32Array, first: Span): number {
  let prefix = first.end - first.start;
  // From the last, which in a sorted page shares least with the first.
  for (let i = places.length - 1; i >= 0; i--)
    if (list.lengthOf(places[i]!) > 0) prefix = commonLength(first, list.span(places[i]!), prefix);
  return prefix;
}

const restLength = (list: TextList, place: number, prefix: number): number =>
  (list.lengthOf(place) || prefix + 1) - prefix;

function writeRests(list: TextList, places: Int32Array, prefix: number): void {
  for (let i = 0; i < places.length; i++) {
    const [start, length] = [list.startOf(places[i]!), list.lengthOf(places[i]!)];
    if (length === 0) writer.byte(ERASED_MARK);
    else writer.bytes(list.view, start + prefix, start + length);
  }
}

/** A page with nothing left is stored as an empty row, and read as this. */
let erasedPage: Uint8Array | undefined;

/** Both `at`, where the page starts, and the result are places in the buffer. */
const endOf = (view: DataView, at: number, isWide: number, slot: number): number =>
  at + (isWide ? view.getInt32(at + slot * 4, true) : view.getUint16(at + slot * 2, true));

/** A text must not reach into the page's head, or out of the page. */
function endsAscend(view: DataView, at: number, isWide: number, length: number): boolean {
  let end = endOf(view, at, isWide, PAGE_SIZE);
  if (end < at + ENDS * (isWide ? 4 : 2)) return false;
  for (let slot = 0; slot < PAGE_SIZE; slot++) {
    if (end > (end = endOf(view, at, isWide, slot))) return false;
  }
  return end === at + length;
}

/**
 * The text of every term, by id. Ids are given in order, and a term is never renumbered. Asking for a text throws
 * unless `load` has fetched it.
 */
export class TermPages extends Pages<'terms'> {
  /** Pages come many to a buffer, and an object for each would be one more wait for memory. */
  private buffers: DataView[] = [];
  /** For each page, two numbers: twice its buffer, plus 1 if it is wide; and where it starts there. */
  private places = new SparseInts();

  constructor(
    tables: Tables,
    /** The id that the next term will get. */
    public nextId: number,
  ) {
    super(tables, 'terms');
  }

  protected keep(page: number, row: Uint8Array): void {
    const { buffer, byteOffset, length } =
      row.length > 0 ? row : (erasedPage ??= encode(TextList.of([ERASED]), new Int32Array(PAGE_SIZE)).slice());
    if (this.buffers.at(-1)?.buffer !== buffer) this.buffers.push(new DataView(buffer));
    const isWide = Number(length > LONGEST_NARROW_PAGE);
    if (length < ENDS * 2 || !endsAscend(this.buffers.at(-1)!, byteOffset, isWide, length))
      throw damaged(`Row ${page} of the registry's terms cannot be read`);
    this.places.set(page * 2, (this.buffers.length - 1) * 2 + isWide);
    this.places.set(page * 2 + 1, byteOffset);
  }

  protected forget(): void {
    this.buffers = [];
    this.places = new SparseInts();
  }

  override async load(terms: ArrayLike<number>): Promise<void> {
    if (!this.hasAllBelow(this.nextId)) await super.load(terms);
  }

  /** Adds a loaded term's text to a list, and gives its place there. With `onlyPrefix`, it is its page's common prefix. */
  copyTo(list: TextList, term: number, onlyPrefix = false): number {
    this.assertLoaded(term);
    const buffer = this.places.get((term >>> PAGE_BITS) * 2);
    const at = this.places.get((term >>> PAGE_BITS) * 2 + 1);
    const view = this.buffers[buffer >>> 1]!;
    const slot = term & PAGE_MASK;
    const prefixEnd = endOf(view, at, buffer & 1, PAGE_SIZE);
    const start = slot === 0 ? prefixEnd : endOf(view, at, buffer & 1, slot - 1);
    const end = onlyPrefix ? start : endOf(view, at, buffer & 1, slot);
    if (end - start === 1 && view.getUint8(start) === ERASED_MARK) list.pushText(ERASED);
    else list.pushJoined(view, at + ENDS * (buffer & 1 ? 4 : 2), prefixEnd, view, start, end);
    return list.length - 1;
  }

  /** The term's bytes, which the next call for any text overwrites. */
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
    scratch.clear();
    return scratch.text(this.copyTo(scratch, term, true));
  }

  list(terms: Int32Array): TextList {
    const list = new TextList(terms.length * 64);
    for (let i = 0; i < terms.length; i++) this.copyTo(list, terms[i]!);
    return list;
  }

  /**
   * Gives the next ids to the texts at these places. The last term is loaded, and these can be read at once. It gives
   * the excess of the pages that they fill up.
   */
  async append(transaction: Transaction, list: TextList, added: Int32Array): Promise<number> {
    if (added.length === 0) return 0;
    if (this.nextId + added.length > MAX_ID) {
      throw new ReferentError('limit-exceeded', 'A registry holds at most 2.1 billion distinct terms.');
    }
    const earlier = this.nextId & PAGE_MASK;
    const places = new Int32Array(earlier + added.length);
    for (let i = 0; i < earlier; i++) places[i] = this.copyTo(list, this.nextId - earlier + i);
    places.set(added, earlier);
    const firstPage = this.nextId >>> PAGE_BITS;
    this.nextId += added.length;
    const filled = (await this.store(transaction, firstPage, list, places)).slice(0, places.length >>> PAGE_BITS);
    return filled.reduce((sum, [, row]) => sum + excessOf(row.length), 0);
  }

  /** Gives other texts to the terms of whole pages, from `first` on. */
  async replace(transaction: Transaction, first: number, texts: TextList): Promise<void> {
    const places = new Int32Array(texts.length).map((_, place) => place);
    await this.store(transaction, first >>> PAGE_BITS, texts, places);
  }

  private async store(
    transaction: Transaction,
    firstPage: number,
    list: TextList,
    places: Int32Array,
  ): Promise<Row<'terms'>[]> {
    const rows: Row<'terms'>[] = [];
    for (let from = 0, page = firstPage; from < places.length; from += PAGE_SIZE, page++) {
      const some = places.subarray(from, from + PAGE_SIZE);
      const row = some.some((place) => list.lengthOf(place) > 0) ? encode(list, some) : new Uint8Array();
      this.keep(page, row);
      this.markLoaded(page);
      rows.push([page, row]);
    }
    await transaction.put('terms', rows);
    return rows;
  }
}
