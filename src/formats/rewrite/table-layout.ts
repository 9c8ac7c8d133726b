import { invalidInput } from '../limits.js';
import type { Peeked } from '../read/input/peek.js';
import { isComment, isFilled, looksLikeIdentifier } from '../tables/cells.js';
import { columnsNamed, findColumn, isPosition } from '../tables/columns.js';
import { chooseSeparator, SEPARATOR_LINE } from '../tables/separator.js';
import { bomLength } from './bytes.js';
import type { RewriteRowsOptions } from './rewrite-rows.js';
import { RowScanner } from './row-scanner.js';

const SAMPLE_ROWS = 200;

interface SampledRow {
  cells: string[];
  line: number;
  start: number;
  /** Where its last cell ends. */
  end: number;
  next: { start: number; line: number };
}

export interface TableLayout {
  scanner: RowScanner;
  /** Of the columns to rewrite, in rising order. */
  indexes: number[];
  width: number;
  header: SampledRow | undefined;
  /** Where the rows of data begin. */
  data: { start: number; line: number };
}

/** Tells from a table's first bytes what separates its cells, and where its header and the chosen columns are. */
export function findTableLayout({ head, whole }: Peeked, usual: string, options: RewriteRowsOptions): TableLayout {
  const { name } = options;
  const bom = bomLength(head);
  const text = head.toString('utf8', bom);
  const declared = SEPARATOR_LINE.exec(text);
  const separator = declared?.[1] ?? findSeparator(text, usual, options);
  if (Buffer.byteLength(separator) > 1) throw invalidInput(name, 1, 'the separator must be an ASCII character.');

  const scanner = new RowScanner(separator.charCodeAt(0), name);
  const top = { start: bom + (declared?.[0].length ?? 0), line: declared ? 2 : 1 };
  const sample: SampledRow[] = [];
  for (let { start, line } = top, dataRows = 0; start < head.length && dataRows < SAMPLE_ROWS;) {
    const next = { start: scanner.scan(head, start, whole, line), line: line + 1 + scanner.innerLines };
    if (next.start < 0) break;
    const cells = Array.from({ length: scanner.cells }, (_, cell) => scanner.textOf(head, cell));
    if (cells.some(isFilled)) sample.push({ cells, line, start, end: scanner.endOf(cells.length - 1), next });
    if (cells.some(isFilled) && !isComment(cells)) dataRows++;
    ({ start, line } = next);
  }

  const { indexes, width, header, first } = findColumns(sample, options);
  scanner.width = width;
  const sorted = [...new Set(indexes)].sort((a, b) => a - b);
  return { scanner, indexes: sorted, width, header, data: header?.next ?? first ?? top };
}

const hasHeadings = (cells: string[], headings: string[]): boolean =>
  (cells.length > 1 || !isComment(cells)) && headings.every((heading) => columnsNamed(heading, cells).length > 0);

function findSeparator(text: string, usual: string, { columns, separator }: RewriteRowsOptions): string {
  const headings = columns.filter((column) => !isPosition(column));
  const evidence = (rows: string[][]): number =>
    headings.length > 0
      ? Number(rows.some((cells) => hasHeadings(cells, headings)))
      : rows.filter((cells) => cells.length > 1 && columns.every((at) => looksLikeIdentifier(cells[+at - 1]))).length;
  const chosen = chooseSeparator(text, usual, evidence);
  if (chosen === usual) return usual;
  // The separator of lists must not pass for that of the table. The table's is in its first rows, the header among them.
  const firstLines = text.split(/[\r\n]+/, SAMPLE_ROWS).filter((line) => !isComment([line]));
  const firstData = firstLines.findIndex((line) => line.split(chosen).some(looksLikeIdentifier));
  const above = firstLines.slice(0, Math.max(firstData, 0)).filter(isFilled);
  if (above.some((line) => line.includes(chosen)) || firstData < 0) return chosen;
  const isOnlyInLists = headings.length > 0 ? hasHeadings(above, headings) : columns.every((at) => at === '1');
  const mayBeList = chosen === separator?.trim() || (isOnlyInLists && (headings.length > 0 || chosen === '|'));
  return mayBeList ? usual : chosen;
}

function findColumns(
  sample: SampledRow[],
  { name, columns }: RewriteRowsOptions,
): { indexes: number[]; width: number; header?: SampledRow; first?: SampledRow } {
  const rows = sample.filter(({ cells }) => !isComment(cells));
  const filled = ({ cells }: SampledRow): number => cells.filter(isFilled).length;
  const fullest = (some: SampledRow[]): SampledRow | undefined => some.toSorted((a, b) => filled(b) - filled(a))[0];
  const widest = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const headings = columns.filter((column) => !isPosition(column) || Number(column) > widest);

  if (headings.length === 0) {
    const indexes = columns.map((column) => Number(column) - 1);
    const first = rows.find(({ cells }) => indexes.some((index) => looksLikeIdentifier(cells[index])));
    const isHeader = ({ cells, line }: SampledRow): boolean =>
      line < (first?.line ?? 0) &&
      cells.length >= first!.cells.length &&
      indexes.every((index) => isFilled(cells[index])) &&
      !cells.some(looksLikeIdentifier);
    // An empty line sets a title apart.
    const filledLines = new Set(sample.map(({ line }) => line));
    const isSetApart = ({ next }: SampledRow): boolean => !filledLines.has(next.line);
    const header = fullest(rows.filter(isHeader).sort((a, b) => Number(isSetApart(a)) - Number(isSetApart(b))));
    // Without a header, rows may have no common width, and one with an empty cell may come first.
    const firstData = first && rows.find(({ cells }) => cells.some(looksLikeIdentifier));
    return { indexes, width: header?.cells.length ?? widest, header, first: firstData };
  }
  const firstData = rows.find(({ cells }) => cells.some(looksLikeIdentifier) && !hasHeadings(cells, headings));
  const matches = sample.filter(({ cells }) => hasHeadings(cells, headings));
  // A title may repeat a heading, so the fullest match above the data wins.
  const above = matches.filter(({ line }) => line < (firstData?.line ?? Infinity));
  const lastAbove = rows.findLast((row) => firstData && row.line < firstData.line && filled(row) > 1);
  const header = fullest(above) ?? matches[0] ?? lastAbove ?? fullest(rows);
  const cells = header?.cells ?? [];
  const table = { name, header: cells, width: Math.max(widest, cells.length) };
  const indexes = columns.map((column) => findColumn(column, table));
  return { indexes, width: Math.max(cells.length, ...indexes.map((index) => index + 1)), header };
}
