import { OWL, RDFS } from '../../common/vocabulary.js';
import { invalidInput } from '../limits.js';
import { BatchBuilder } from '../read/batch-builder.js';
import type { ReaderContext } from '../read/reader.js';
import { NO_TERM, readWeight } from '../sssom/mapping.js';
import { unshielded } from '../../common/formulas.js';
import type { TableSlots } from '../sssom/table-slots.js';
import { literalText } from '../term-text.js';
import type { Annotation, StatementBatch } from '../types.js';
import { cellText, continuesUri, headingKey, isComment, isFilled, looksLikeIdentifier } from './cells.js';
import { isKnownHeading } from './headings.js';
import { RowProblem, uriOfCell, type Prefixes } from './identifiers.js';
import { LINK_PREDICATES, predicateForWord, saysDifferent, saysWeakerMatch } from './relations.js';
import type { Row } from './row-parser.js';
import type { Table } from './table.js';
import { Tally } from './tally.js';
import { noTestFor, parseVerdict } from './verdicts.js';

const MAX_CACHED_PREDICATES = 1000;

/** Which column holds what, by index. */
export interface Columns {
  subject: number;
  object: number;
  predicate?: number;
  modifier?: number;
  confidence?: number;
  agreement?: number;
  /** Each has a reviewer's yes or no. */
  verdicts?: number[];
  subjectLabel?: number;
  objectLabel?: number;
  subjectType?: number;
  objectType?: number;
}

export interface Layout extends Columns {
  headerRow?: Row;
  /** Rows above this line are not data. */
  firstLine: number;
  /** A row with more cells had a separator inside one of them. */
  width: number;
}

export interface Defaults {
  /** For rows that name none. */
  predicate?: string;
  subjectType?: string;
  objectType?: string;
  annotation?: Annotation;
}

/** Turns the rows of an SSSOM table or a table of pairs into statements. */
export class MappingRows {
  private readonly builder: BatchBuilder;
  private readonly passedOver: Tally;
  private readonly predicates = new Map<string, string | RowProblem>();
  /** The columns in which a no leaves the pair out. */
  private readonly judging: { index: number; saysNo: (text: string) => boolean }[];
  private readonly endHeadings: string[];
  private hadFullRow = false;
  private hadShortRow = false;

  constructor(
    private readonly table: Table,
    private readonly layout: Layout,
    private readonly prefixes: Prefixes,
    private readonly defaults: Defaults,
    private readonly context: ReaderContext,
    /** For SSSOM, whose other columns are kept. */
    private readonly slots?: TableSlots,
  ) {
    this.builder = new BatchBuilder(context);
    this.passedOver = new Tally(table.name, 'row');
    this.endHeadings = [layout.subject, layout.object]
      .map((end) => layout.headerRow?.cells[end] ?? '')
      .filter(isFilled);
    const headings = slots ? [] : (layout.headerRow?.cells ?? []);
    this.judging = headings.flatMap((heading, index) => {
      const saysNo = noTestFor(layout.verdicts?.includes(index) ? 'verdict' : heading);
      return saysNo && index !== layout.predicate ? { index, saysNo } : [];
    });
  }

  async *batches(): AsyncGenerator<StatementBatch> {
    const { builder, context, table, layout } = this;
    for (const { cells, line } of table.sample) {
      const isTitle = line < (layout.headerRow?.line ?? layout.firstLine) && !isComment(cells);
      if (isTitle) this.passedOver.add('text above the table is a title', line);
    }
    for await (const rows of table.rows) {
      for (const row of rows) {
        const problem = this.isData(row) ? this.read(row) : undefined;
        if (problem) builder.reject(problem.reason, row.cells.join(table.separator), row.line);
      }
      if (builder.full) yield* builder.flush();
    }
    yield* builder.flush();
    for (const notice of this.passedOver.notices()) context.hooks.notice(notice);
  }

  private isData({ cells, line }: Row): boolean {
    if (line < this.layout.firstLine || !cells.some(isFilled)) return false;
    if (isComment(cells)) {
      if (this.slots) this.refuseOtherPrefix(cells[0]!, line);
      this.passedOver.add('a row that starts with # is a comment', line);
      return false;
    }
    return !this.repeatsHeader(cells, line);
  }

  /** Joined files repeat their header. */
  private repeatsHeader(cells: string[], line: number): boolean {
    const { endHeadings, layout } = this;
    if (endHeadings.length === 0 || !endHeadings.every((heading) => cells.includes(heading))) return false;
    const headings = layout.headerRow!.cells;
    if (cells.some((cell) => looksLikeIdentifier(cell) && !headings.includes(cell))) return false;
    const isRead = (heading = ''): boolean =>
      this.slots !== undefined || endHeadings.includes(heading) || isKnownHeading(heading);
    const isHarmless = (cell: string, at: number): boolean =>
      headingKey(cell) === headingKey(headings[at] ?? '') || !(isRead(cell) || isRead(headings[at]));
    if (cells.every(isHarmless)) return true;
    const reason = 'a second header has other columns. Import each table as a file of its own.';
    throw invalidInput(this.table.name, line, reason);
  }

  /** The metadata of a joined file is not read, so it must agree with the first. */
  private refuseOtherPrefix(comment: string, line: number): void {
    const [, prefix, namespace] = /^#\s+([\w.-]+):\s+["']?(\w+:[^\s"']+)["']?\s*$/.exec(comment) ?? [];
    if (prefix === undefined || (this.prefixes.expand(prefix, `${prefix}:`) ?? namespace) === namespace) return;
    const reason = `a second curie_map gives the prefix "${prefix}" another namespace. Import each table as a file of its own.`;
    throw invalidInput(this.table.name, line, reason);
  }

  private read(row: Row): RowProblem | undefined {
    const { layout, defaults } = this;
    const cell = (index: number | undefined): string => (index === undefined ? '' : cellText(row.cells[index]));
    const misshapen = this.checkWidth(row);
    if (misshapen) return misshapen;

    const subject = this.readEnd('subject', cell(layout.subject), cell(layout.subjectType) || defaults.subjectType);
    if (subject instanceof RowProblem) return subject;
    const object = this.readEnd('object', cell(layout.object), cell(layout.objectType) || defaults.objectType);
    if (object instanceof RowProblem) return object;
    const predicate = this.readPredicate(cell(layout.predicate));
    if (predicate instanceof RowProblem) return predicate;
    if (this.contradicts(row, predicate)) {
      return new RowProblem('The row says that its ends are not the same. Give that column the heading "predicate".');
    }
    const weight = readWeight(cell(layout.confidence), cell(layout.agreement));
    if (weight instanceof RowProblem) return weight;
    const modifier = cell(layout.modifier);
    if (modifier !== '' && !/^not$/i.test(modifier)) return new RowProblem('The predicate modifier can only be "Not".');
    const undecided = layout.verdicts?.find((index) => parseVerdict(cell(index)) === undefined);
    if (undecided !== undefined)
      return new RowProblem(`Column ${undecided + 1} says neither yes nor no. To ignore it, change its heading.`);
    const sayingNo = this.judging.find(({ index, saysNo }) => saysNo(cell(index)))?.index;

    const subjectLabel = unshielded(cell(layout.subjectLabel));
    const objectLabel = unshielded(cell(layout.objectLabel));
    if (typeof subject !== 'string') this.passedOver.add(subject.cause, row.line);
    else if (typeof object !== 'string') this.passedOver.add(object.cause, row.line);
    else if (sayingNo !== undefined) this.passedOver.add(`column ${sayingNo + 1} says no`, row.line);
    else if (modifier !== '' && !LINK_PREDICATES.has(predicate)) {
      this.passedOver.add('"Not" is kept only on owl:sameAs and skos:exactMatch', row.line);
    } else {
      const negated = modifier ? predicate : undefined;
      const annotation =
        this.slots?.ofRow(row.cells, { subject, object, subjectLabel, objectLabel, negated }, weight) ??
        weight ??
        defaults.annotation;
      if (!this.builder.add([subject, negated ? OWL.differentFrom : predicate, object, ''], row.line, annotation))
        return undefined;
    }

    this.addLabel(subject, subjectLabel, row);
    this.addLabel(object, objectLabel, row);
    return undefined;
  }

  /** A column of notes is not read, but a pair that it calls different, or only close, must not merge. */
  private contradicts({ cells }: Row, predicate: string): boolean {
    const { layout } = this;
    if (layout.predicate !== undefined || cells.length <= 2 || !LINK_PREDICATES.has(predicate)) return false;
    const isAssumed = this.context.options.predicate === undefined;
    const saysNotSame = (cell: string): boolean => saysDifferent(cell) || (isAssumed && saysWeakerMatch(cell));
    return cells.some((cell, index) => index !== layout.subject && index !== layout.object && saysNotSame(cell));
  }

  private checkWidth({ cells, line, unterminated }: Row): RowProblem | undefined {
    const { width, headerRow, subject, object } = this.layout;
    if (cells.length >= width) this.hadFullRow = true;
    else if (unterminated && this.hadFullRow && !this.hadShortRow && cells.some(looksLikeIdentifier)) {
      const reason = 'the file ends in the middle of a row. If it is not cut short, end it with a line break.';
      throw invalidInput(this.table.name, line, reason);
    } else this.hadShortRow = true;

    if (cells.length <= width) return undefined;
    const namedWidth = headerRow ? headerRow.cells.findLastIndex(isFilled) + 1 : width;
    // The extra cells may be empty only because the row's last one was.
    const isCut = [subject, object].some((end) => continuesUri(cells[end + 1]));
    if (!isCut && !cells.slice(namedWidth).some(isFilled)) return undefined;
    return new RowProblem(`The row has ${cells.length} cells, not ${width}. Quote any cell that holds the separator.`);
  }

  private readEnd(role: string, text: string, type: string | undefined): string | NoUri | RowProblem {
    if (type && headingKey(type) === 'rdfsliteral') return LITERAL;
    return NO_TERM.test(text) ? NO_TERM_FOUND : uriOfCell(text, role, this.prefixes);
  }

  private readPredicate(text: string): string | RowProblem {
    const { predicates, defaults } = this;
    if (text === '' && defaults.predicate) return defaults.predicate;
    let predicate = predicates.get(text);
    if (predicate === undefined) {
      predicate = predicateForWord(text) ?? uriOfCell(text, 'predicate', this.prefixes);
      if (typeof predicate === 'string' && defaults.predicate && predicate !== defaults.predicate) {
        predicate = new RowProblem('The row names another predicate than --predicate does.');
      }
      if (predicates.size < MAX_CACHED_PREDICATES) predicates.set(text, predicate);
    }
    return predicate;
  }

  private addLabel(end: string | NoUri, label: string, { cells, line }: Row): void {
    if (typeof end !== 'string' || label === '') return;
    this.builder.add([end, RDFS.label, literalText(label), ''], line, this.slots?.ofLabel(cells, end, label));
  }
}

/** An end of a mapping that rightly has no URI. */
interface NoUri {
  cause: string;
}

const LITERAL: NoUri = { cause: 'a literal mapping has text, not an identifier, at one end' };
const NO_TERM_FOUND: NoUri = { cause: 'sssom:NoTermFound links nothing' };
