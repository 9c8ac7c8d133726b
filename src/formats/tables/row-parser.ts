import { CsvError, Parser, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { invalidInput, limitExceeded, mebibytes } from '../limits.js';
import { isLineEnd } from '../read/lines/whole-lines.js';

/** Less than a line of RDF may have, because each byte of a row can be a cell that takes memory of its own. */
const MAX_ROW_BYTES = 4 * 1024 * 1024;

const MAX_COLUMNS = 65_536;

const LINE_BREAK = /\r\n|\r|\n/g;

export interface Row {
  cells: string[];
  /** The line it starts on, from 1. */
  line: number;
  /** It is the last, and no line break follows it. */
  unterminated?: boolean;
}

export interface RowOptions {
  name: string;
  separator: string;
  firstLine: number;
}

/** csv-parse, giving the rows of each chunk at once: an awaited step for each row would double its time. */
export class RowParser extends Parser {
  declare private readonly state: { expectedRecordLength: number };
  private readonly dialect: Options;
  private rows: Row[] = [];
  private line: number;
  private linesCounted = 0;
  /** The bytes from `unreadOffset` on, of which those before `rowStart` have become rows. */
  private unread: Buffer = Buffer.alloc(0);
  private unreadOffset = 0;
  private rowStart = 0;

  constructor(private readonly table: RowOptions) {
    // No `comment` option: a `#` is as likely to begin a fragment, a heading or `#N/A`.
    const dialect = { delimiter: table.separator, record_delimiter: ['\r\n', '\n', '\r'], ltrim: true };
    super({ ...dialect, relax_quotes: true, relax_column_count: true });
    this.dialect = dialect;
    this.line = table.firstLine;
  }

  rowsOf(chunk: Buffer): Row[] {
    this.unread = Buffer.concat([this.unread.subarray(this.rowStart), chunk]);
    this.unreadOffset += this.rowStart;
    this.rowStart = 0;
    this._transform(chunk, 'utf8', (error) => this.check(error));
    if (this.unread.length - this.rowStart > MAX_ROW_BYTES) {
      const reason = `a row is over the limit of ${mebibytes(MAX_ROW_BYTES)}. Look for a quote that is never closed.`;
      throw limitExceeded(this.table.name, this.line, reason);
    }
    return this.rows.splice(0);
  }

  lastRows(): Row[] {
    this._flush((error) => this.check(error));
    const last = this.rows.at(-1);
    if (last) last.unterminated = !isLineEnd(this.unread.at(-1));
    return this.rows.splice(0);
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return true;
    if (cells.length > MAX_COLUMNS) {
      throw limitExceeded(this.table.name, this.line, `a row is over the limit of ${MAX_COLUMNS} columns.`);
    }
    const end = this.info.bytes - this.unreadOffset;
    const row: Row = { cells, line: this.line++ };
    if (this.info.lines > this.linesCounted + 1) this.takeLinesOf(row, this.unread.subarray(this.rowStart, end));
    this.linesCounted = this.info.lines;
    this.rowStart = end;
    this.rows.push(row);
    // Or csv-parse builds an Error for every row that is wider than a title above it.
    this.state.expectedRecordLength = cells.length;
    return true;
  }

  /** A stray quote is harmless within a line. Across lines it would swallow rows, so those must be quoted properly. */
  private takeLinesOf(row: Row, bytes: Buffer): void {
    try {
      // A cell keeps its opening quote when the closing one was misplaced.
      if (row.cells.some((cell) => /^".*[\r\n]/.test(cell))) parse(bytes, { ...this.dialect, rtrim: true });
    } catch (error) {
      throw error instanceof CsvError ? this.unclosedQuote(row.line) : error;
    }
    // TSV is also written without quoting. Two stray quotes then make one cell of all the rows between them.
    const holdsRows = (cell: string): boolean =>
      /[\r\n]/.test(cell) && cell.split('\t').length >= Math.max(2, row.cells.length);
    if (this.table.separator === '\t' && row.cells.some(holdsRows)) throw this.unclosedQuote(row.line);
    // csv-parse counts a quoted CRLF as two lines.
    this.line += row.cells.join(' ').match(LINE_BREAK)?.length ?? 0;
  }

  private check(error: Error | null | undefined): void {
    if (error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED') throw this.unclosedQuote(this.line);
    if (error) throw invalidInput(this.table.name, this.line, error.message);
  }

  private unclosedQuote(line: number): Error {
    return invalidInput(this.table.name, line, 'a quote is opened and not closed. Close it, or check for truncation.');
  }
}
