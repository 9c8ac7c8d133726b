import { ReferentError } from '../../common/errors.js';
import { BatchBuilder } from '../read/batch-builder.js';
import type { ReaderContext } from '../read/reader.js';
import type { ReadOptions } from '../types.js';
import { isNumberForNone, isPlaceholder, namespaceCalled, uriInNamespace } from './bare-identifiers.js';
import { cellText, isComment, isFilled } from './cells.js';
import { columnsNamed, findColumn, isPosition, listColumns } from './columns.js';
import { RowProblem, uriOfCell, type Prefixes } from './identifiers.js';
import type { Layout } from './mapping-rows.js';
import { findPairLayout } from './pair-layout.js';
import type { Row } from './row-parser.js';
import type { Table } from './table.js';
import { Tally } from './tally.js';

export const isWide = ({ objectColumn, namespaces = {} }: ReadOptions): boolean =>
  [objectColumn ?? []].flat().length + Object.keys(namespaces).length > 0;

/** A table whose columns of objects are named, or that has bare identifiers, seen as a table of one pair a row. */
export class WideTable {
  /** Its `object` is the first of `objects`. Undefined when there are no rows of data. */
  readonly layout: Layout | undefined;
  readonly objects: number[];
  private readonly namespaces = new Map<number, string>();
  private readonly headerRow: Row | undefined;

  constructor(
    private readonly table: Table,
    private readonly prefixes: Prefixes,
    private readonly context: ReaderContext,
  ) {
    const { subjectColumn, objectColumn = [], namespaces = {} } = context.options;
    const objects = [objectColumn].flat();
    const names = [subjectColumn ?? [], objects, Object.keys(namespaces)].flat().filter((name) => !isPosition(name));
    // The best match, so that a misspelt name is reported with the real headings.
    const matches = ({ cells }: Row): number =>
      cells.length > 1 ? names.filter((name) => columnsNamed(name, cells).length > 0).length : 0;
    const best = table.sample.toSorted((a, b) => matches(b) - matches(a))[0];
    this.headerRow = names.length === 0 ? undefined : best && matches(best) > 0 ? best : fullest(table.sample);
    if (!best) {
      this.objects = [];
      return;
    }

    const width = Math.max(...table.sample.slice(0, 1000).map(({ cells }) => cells.length));
    const indexOf = (column: string): number =>
      findColumn(column, { name: table.name, header: this.headerRow?.cells ?? [], width });
    for (const [column, prefix] of Object.entries(namespaces)) {
      this.namespaces.set(indexOf(column), namespaceCalled(prefix, prefixes));
    }
    this.objects = [...new Set(objects.map(indexOf))];
    if (subjectColumn !== undefined && this.objects.includes(indexOf(subjectColumn))) {
      throw this.invalid(`column ${indexOf(subjectColumn) + 1} cannot be both the subject and the object`);
    }
    // Each column of objects must pass as one of a pair.
    const layouts = (objects.length > 0 ? objects : [undefined]).map((object) =>
      findPairLayout(this.sampleAsPairs(object === undefined ? object : indexOf(object)), {
        ...context.options,
        objectColumn: object,
        headerRow: matches(best) > 0 ? best : undefined,
      }),
    );
    this.layout = layouts[0];
    if (!this.layout) return;
    if (objects.length === 0) this.objects = [this.layout.object];
    const unused = [...this.namespaces.keys()].filter(
      (at) => at !== this.layout!.subject && !this.objects.includes(at),
    );
    if (unused.length > 0) {
      const listed = listColumns(unused, this.headerRow?.cells ?? []);
      throw this.invalid(`column ${listed} has a --namespace, but is neither the subject nor an --object-column`);
    }
  }

  /** `areAllSame` says that the objects of a row are the same as each other, so that a row needs no subject. */
  asPairs(areAllSame: boolean): Table {
    return { ...this.table, rows: this.pairRows(this.layout!, areAllSame) };
  }

  /** The sample with its bare identifiers as URIs, and with one object in each row, in the given column. */
  private sampleAsPairs(object: number | undefined): Table {
    const { headerRow, namespaces, objects, table } = this;
    const sample = table.sample.map((row) => {
      if (row.line <= (headerRow?.line ?? 0) || isComment(row.cells)) return row;
      // Where columns go by position, only a digit tells an identifier from a heading.
      const isBare = (text: string): boolean => !isPlaceholder(text) && (headerRow !== undefined || /\d/.test(text));
      const cells = row.cells.map((cell, at) => (namespaces.has(at) && isBare(cellText(cell)) ? '<bare:id>' : cell));
      if (object === undefined || !cells.some((cell) => cell.includes(':'))) return { ...row, cells };
      const any = objects.map((at) => cells[at]).find((cell) => cell?.includes(':')) ?? '';
      return { ...row, cells: cells.map((cell, at) => (at === object ? any : objects.includes(at) ? '' : cell)) };
    });
    return { ...table, sample };
  }

  private async *pairRows(layout: Layout, areAllSame: boolean): AsyncGenerator<Row[]> {
    const { table, context } = this;
    const rejections = new BatchBuilder(context);
    const passedOver = new Tally(table.name, 'cell');
    const header = layout.headerRow?.cells ?? [];
    const columns = [layout.subject, ...this.objects];
    const roles = columns.map((index) => `cell in column ${listColumns([index], header)}`);

    const pairsOf = (row: Row): Row[] => {
      const { cells, line } = row;
      const isHeader = header.length > 0 && columns.every((at) => cells[at] === header[at]);
      if (isHeader) return [];
      // These are passed over or rejected as in any table of pairs.
      if (line < layout.firstLine || !cells.some(isFilled) || isComment(cells)) return [row];
      if (cells.slice(layout.width).some(isFilled)) return [row];

      const [subject, ...objects] = columns.map((index, at) => {
        const text = cellText(cells[index]);
        const isEmpty = isPlaceholder(text) || (at > 0 && isNumberForNone(text));
        const uri = isEmpty ? undefined : this.uriOf(text, index, roles[at]!);
        if (isEmpty) passedOver.add('it is empty, or says that there is no value', line);
        if (uri instanceof RowProblem) rejections.reject(uri.reason, cells.join(table.separator), line);
        return uri;
      });
      const linked = objects.filter((uri) => typeof uri === 'string');
      if (subject instanceof RowProblem) return [];
      const first = subject ?? (areAllSame ? linked.shift() : undefined);
      return linked.map((uri) => {
        const pair = cells.map((cell, at) => (columns.includes(at) ? '' : cell));
        [pair[layout.subject], pair[layout.object]] = [first ? `<${first}>` : '', `<${uri}>`];
        return { ...row, cells: Array.from(pair, (cell = '') => cell) };
      });
    };
    for await (const rows of table.rows) yield rows.flatMap(pairsOf);
    for (const notice of passedOver.notices()) context.hooks.notice(notice);
  }

  private uriOf(text: string, index: number, role: string): string | RowProblem {
    const namespace = this.namespaces.get(index);
    if (namespace !== undefined) return uriInNamespace(text, namespace, role, this.prefixes);
    const uri = uriOfCell(text, role, this.prefixes);
    return typeof uri === 'string' || text.includes(':')
      ? uri
      : new RowProblem(`${uri.reason} If it is a bare identifier, give --namespace COLUMN=PREFIX.`);
  }

  private invalid(problem: string): ReferentError {
    return new ReferentError('invalid-argument', `${this.table.name}: ${problem}.`, { file: this.table.name });
  }
}

const fullest = (rows: Row[]): Row | undefined =>
  rows.toSorted((a, b) => b.cells.filter(isFilled).length - a.cells.filter(isFilled).length)[0];
