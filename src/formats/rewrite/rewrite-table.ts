import { stringify } from 'csv-stringify/sync';
import { findByte, type Span, spanOf, textOf } from '../../collections/spans.js';
import { peek } from '../read/input/peek.js';
import { cellText, continuesUri, isComment } from '../tables/cells.js';
import { Tally } from '../tables/tally.js';
import { APOSTROPHE, QUOTE, TAB } from './bytes.js';
import type { Edit, FoundValues, Skip, Value } from './found-values.js';
import { assertUtf8, nameForOriginal, rewriteRows, type RewriteRowsOptions, type RowSyntax } from './rewrite-rows.js';
import { isBlank } from './row-scanner.js';
import { findTableLayout, type TableLayout } from './table-layout.js';

/** The header must lie within this many bytes. */
const HEAD_BYTES = 2 ** 20;
const HASH = 0x23;
const QUOTE_TEXT = spanOf('"');

/** Streams CSV or TSV through with the values of some columns replaced. Padding, quotes and angle brackets stay. */
export async function* rewriteTable(
  input: AsyncIterable<Uint8Array>,
  usualSeparator: string,
  options: RewriteRowsOptions,
): AsyncGenerator<Buffer> {
  const peeked = await peek(input, HEAD_BYTES);
  const chunks = peeked.bytes[Symbol.asyncIterator]();
  try {
    const { head } = peeked;
    assertUtf8(head.subarray(0, peeked.whole ? undefined : head.lastIndexOf('\n') + 1), options.name);
    const layout = findTableLayout(peeked, usualSeparator, options);
    const { header, data } = layout;
    const headings = header && options.keepOriginal ? addedHeadings(layout) : '';
    const split = header?.end ?? 0;
    if (data.start > 0)
      yield Buffer.concat([head.subarray(0, split), Buffer.from(headings), head.subarray(split, data.start)]);

    const rows = new TableRows(layout, options);
    const above = head.toString('utf8', 0, data.start);
    // The YAML parser is slow to load.
    const own = above.includes('curie_map') && (await import('./own-prefixes.js')).withOwnPrefixes(above, options);
    yield* rewriteRows(withoutFirst(data.start, peeked.bytes), rows, own || options);
    for (const notice of rows.passedOver.notices()) options.onNotice(notice);
  } finally {
    await chunks.return?.();
  }
}

async function* withoutFirst(count: number, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk.subarray(count);
    count = Math.max(0, count - chunk.length);
  }
}

function addedHeadings({ header, indexes, scanner, width }: TableLayout): string {
  const names = Array.from({ length: width }, (_, index) => cellText(header!.cells[index]).replace(/^#\s*/, ''));
  for (const index of indexes) names.push(nameForOriginal(names[index] || `${index + 1}`, (to) => names.includes(to)));
  const delimiter = String.fromCharCode(scanner.separator);
  return (
    delimiter.repeat(width - header!.cells.length + 1) + stringify([names.slice(width)], { delimiter, eof: false })
  );
}

class TableRows implements RowSyntax {
  line: number;
  /** Rows that hold nothing to rewrite, which is no fault. */
  readonly passedOver: Tally;
  private readonly separator: Span;
  private lastProtected: { found: FoundValues; cellFrom: number } | undefined;

  constructor(
    private readonly layout: TableLayout,
    private readonly options: RewriteRowsOptions,
  ) {
    this.line = layout.data.line;
    this.passedOver = new Tally(options.name, 'row');
    this.separator = spanOf(String.fromCharCode(layout.scanner.separator));
  }

  readRow(found: FoundValues, start: number, isLast: boolean, skip: Skip): number {
    const { scanner } = this.layout;
    const next = scanner.scan(found.bytes, start, isLast, this.line);
    if (next < 0) return next;
    if (scanner.mayHideRows) skip('its quotes hold tabs and line breaks, so it may be several rows. Check the quotes');
    if (this.isData(found.bytes, skip)) {
      this.addValues(found);
      if (this.options.keepOriginal) this.addOriginals(found);
    }
    this.line += 1 + scanner.innerLines;
    return next;
  }

  /** As in a list that Python wrote. */
  escape({ bytes }: FoundValues, { from }: Value, text: Span): Span {
    const isItem = this.options.separator !== undefined && bytes[from - 1] === APOSTROPHE;
    return isItem ? spanOf(textOf(text).replaceAll("'", "\\'")) : text;
  }

  /** Puts quotes around a cell whose new text holds the separator. */
  protect(found: FoundValues, { cellFrom, cellTo }: Value, { view, start, end }: Span): Edit[] | undefined {
    if (cellFrom < 0 || findByte(view, this.layout.scanner.separator, start, end) === end) return undefined;
    if (this.lastProtected?.found === found && this.lastProtected.cellFrom === cellFrom) return undefined;
    this.lastProtected = { found, cellFrom };
    const places = [cellFrom, cellTo];
    for (let at = cellFrom; at < cellTo; at++) if (found.bytes[at] === QUOTE) places.push(at);
    return places.map((at) => ({ from: at, to: at, text: QUOTE_TEXT }));
  }

  private isData(bytes: Buffer, skip: Skip): boolean {
    const { scanner, indexes } = this.layout;
    const { cells } = scanner;
    if (cells === 1 && isBlank(bytes, scanner.startOf(0), scanner.endOf(0))) return false;
    if (bytes[scanner.startOf(0)] === HASH && this.isComment(scanner.textOf(bytes, 0))) {
      this.passedOver.add('a row that starts with # is a comment', this.line);
      return false;
    }
    if (cells <= indexes[0]!) this.passedOver.add('it ends before the column to rewrite', this.line);
    if (!this.mayCutUri(bytes)) return true;
    skip('its row has more cells than the header, or a comma has cut its URI. Quote any cell that holds the separator');
    return false;
  }

  /** Half of `…/Paris,_Texas` names another place. No URI holds a tab. */
  private mayCutUri(bytes: Buffer): boolean {
    const { scanner, indexes, width, header } = this.layout;
    const { cells } = scanner;
    if ((header && cells <= width) || scanner.separator === TAB) return false;
    for (let cell = width; header && cell < cells; cell++)
      if (!isBlank(bytes, scanner.startOf(cell), scanner.endOf(cell))) return true;
    return indexes.some(
      (cell) => cell + 1 < cells && scanner.closingQuoteOf(cell) < 0 && continuesUri(scanner.textOf(bytes, cell + 1)),
    );
  }

  /** `#12` in a column of its own begins a row of data. */
  private isComment(first: string): boolean {
    const { scanner, indexes, width } = this.layout;
    return isComment([first]) && !(scanner.cells === width && indexes[0] !== 0 && /^#\S*$/.test(first));
  }

  private addValues(found: FoundValues): void {
    const { scanner, indexes } = this.layout;
    for (const index of indexes) {
      if (index >= scanner.cells) break;
      const [start, closing] = [scanner.startOf(index), scanner.closingQuoteOf(index)];
      if (closing < 0) found.addText(start, scanner.endOf(index), 'bare');
      else found.addText(findByte(found.view, QUOTE, start, closing) + 1, closing, 'quoted');
    }
  }

  /** Copies the cells as they are written, under the added headings even if the row is short or long. */
  private addOriginals(found: FoundValues): void {
    const { scanner, indexes, width } = this.layout;
    const at = scanner.endOf(Math.min(width, scanner.cells) - 1);
    for (let missing = width - scanner.cells; missing > 0; missing--) found.insert(at, this.separator);
    for (const index of indexes) {
      found.insert(at, this.separator);
      if (index >= scanner.cells) continue;
      found.insert(at, { view: found.view, start: scanner.startOf(index), end: scanner.endOf(index) });
    }
  }
}
