import { stringify } from 'csv-stringify/sync';
import { decodeText } from '../read/decode-text.js';
import { peek } from '../read/input/peek.js';
import { cellText, isComment, isFilled, looksLikeIdentifier, withoutBrackets } from './cells.js';
import { columnsNamed, findColumn, isPosition } from './columns.js';
import type { Row } from './row-parser.js';
import { readTable, SEPARATOR_OF, type Table } from './table.js';

/** Excel needs it to read UTF-8. */
const BOM = Buffer.from('\uFEFF');

export interface RewriteTableOptions {
  /** Labels messages. */
  name: string;
  format: 'csv' | 'tsv';
  /** Headings in any case, or positions from 1. */
  columns: string[];
}

/** Gives one value for each that it is given, in order. */
export type ReplaceCells = (cells: string[]) => Promise<string[]>;

interface Target {
  indexes: number[];
  firstLine: number;
  width: number;
}

/**
 * Streams a table through with the cells of some columns replaced, and every other character as it was.
 * `replace` sees a cell without its padding, quotes and angle brackets, which stay in the output.
 */
export async function* rewriteTable(
  input: AsyncIterable<Uint8Array>,
  { name, format, columns }: RewriteTableOptions,
  replace: ReplaceCells,
): AsyncGenerator<string> {
  const headings = columns.filter((column) => !isPosition(column));
  const evidence = (rows: string[][]): number =>
    headings.length > 0
      ? Number(rows.some((cells) => hasHeadings(cells, headings)))
      : rows.filter((cells) => cells.length > 1 && columns.every((at) => looksLikeIdentifier(cells[+at - 1]))).length;
  const options = { name, separator: SEPARATOR_OF[format], evidence, keepText: true };

  const { head, bytes } = await peek(input, BOM.length);
  const bom = BOM.equals(head.subarray(0, BOM.length)) ? BOM.toString() : '';

  yield* readTable(decodeText(bytes, name), options, async function* (table) {
    const target = findTarget(table, columns);
    if (bom || table.preamble) yield bom + table.preamble;
    for await (const rows of table.rows) {
      if (rows.length > 0) yield await rewriteRows(rows, target, table.separator, replace);
    }
  });
}

const hasHeadings = (cells: string[], headings: string[]): boolean =>
  (cells.length > 1 || !isComment(cells)) && headings.every((heading) => columnsNamed(heading, cells).length > 0);

function findTarget({ name, sample }: Table, columns: string[]): Target {
  const rows = sample.filter(({ cells }) => !isComment(cells));
  const filled = ({ cells }: Row): number => cells.filter(isFilled).length;
  const fullest = rows.reduce<Row | undefined>(
    (best, row) => (best && filled(best) >= filled(row) ? best : row),
    undefined,
  );
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const headings = columns.filter((column) => !isPosition(column) || Number(column) > width);

  if (headings.length === 0) {
    const indexes = columns.map((column) => Number(column) - 1);
    const first = rows.find(({ cells }) => indexes.some((index) => looksLikeIdentifier(cells[index])));
    return { indexes: [...new Set(indexes)], firstLine: first?.line ?? 1, width };
  }
  const firstData = rows.find(({ cells }) => cells.some(looksLikeIdentifier) && !hasHeadings(cells, headings));
  const matches = sample.filter(({ cells }) => hasHeadings(cells, headings));
  // A title may repeat a heading, so the fullest match above the data wins.
  const above = matches.filter(({ line }) => line < (firstData?.line ?? Infinity));
  const lastAbove = rows.findLast((row) => firstData && row.line < firstData.line && filled(row) > 1);
  const headerRow = above.sort((a, b) => filled(b) - filled(a))[0] ?? matches[0] ?? lastAbove ?? fullest;
  const header = headerRow?.cells ?? [];
  const indexes = columns.map((column) => findColumn(column, { name, header, width: Math.max(width, header.length) }));
  return { indexes: [...new Set(indexes)], firstLine: (headerRow?.line ?? 0) + 1, width: header.length };
}

/** `#12` in a column of its own begins a row of data. */
const isData = ({ cells, line }: Row, { indexes, firstLine, width }: Target): boolean =>
  line >= firstLine &&
  (!isComment(cells) || (cells.length === width && !indexes.includes(0) && /^#\S*$/.test(cells[0]!)));

async function rewriteRows(rows: Row[], target: Target, separator: string, replace: ReplaceCells): Promise<string> {
  const places: { row: Row; index: number; value: string }[] = [];
  for (const row of rows) {
    if (!isData(row, target)) continue;
    for (const index of target.indexes) {
      const value = withoutBrackets(cellText(row.cells[index]));
      if (value !== '') places.push({ row, index, value });
    }
  }
  const replacements = places.length > 0 ? await replace(places.map(({ value }) => value)) : [];
  places.forEach(({ row, index, value }, at) => {
    const replacement = replacements[at]!;
    if (replacement !== value) replaceCell(row, index, value, replacement, separator);
  });
  return rows.map(({ text }) => text).join('');
}

function replaceCell(row: Row, index: number, value: string, replacement: string, separator: string): void {
  const text = row.text!;
  let [start, end] = [0, -1];
  // A cell's text ends at the first separator beyond those that its value holds.
  for (const cell of row.cells.slice(0, index + 1)) {
    start = end + 1;
    for (let pieces = cell.split(separator).length; pieces > 0; pieces--) end = text.indexOf(separator, end + 1);
  }
  if (end < 0) end = text.length - (/\r\n$/.test(text) ? 2 : Number(/[\r\n]$/.test(text)));

  const written = text.slice(start, end);
  const quoted = written.trimStart().startsWith('"');
  const needsQuoting = /["\r\n]/.test(value + replacement) || (!quoted && replacement.includes(separator));
  const cell = row.cells[index]!.replace(value, () => replacement);
  const rewritten = needsQuoting
    ? stringify([[cell]], { delimiter: separator, quoted, eof: false })
    : written.replace(value, () => replacement);
  row.cells[index] = cell;
  row.text = text.slice(0, start) + rewritten + text.slice(end);
}
