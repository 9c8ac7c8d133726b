import { ReferentError } from '../../common/errors.js';
import { OWL } from '../../common/vocabulary.js';
import { invalidInput } from '../limits.js';
import type { ReadOptions } from '../types.js';
import { isPlaceholder } from './bare-identifiers.js';
import { cellText, headingKey, isComment, isFilled, looksLikeIdentifier, withoutBrackets } from './cells.js';
import { columnsNamed, findColumn, isPosition, listColumns } from './columns.js';
import { HEADINGS, isKnownHeading } from './headings.js';
import type { Layout } from './mapping-rows.js';
import { parseFraction } from './numbers.js';
import { isWeakerHeading, LINK_PREDICATES, namesRelation, predicateForWord } from './relations.js';
import type { Row } from './row-parser.js';
import type { Table } from './table.js';
import { holdsVerdicts, saysYesAndNo } from './verdicts.js';

const CHOOSE_COLUMNS = 'Choose with --subject-column and --object-column, which may be repeated';

type PairOptions = Pick<ReadOptions, 'subjectColumn' | 'predicate'> & { objectColumn?: string; headerRow?: Row };

/** The header, and the sampled values of each column. */
interface Columns {
  table: Table;
  header: string[];
  values: string[][];
  rowCount: number;
}

/** Tells from a table's first rows which columns hold what. Undefined when there are no rows of data. */
export function findPairLayout(table: Table, options: PairOptions): Layout | undefined {
  const chosen = [options.subjectColumn, options.objectColumn].filter((column) => column !== undefined);
  const rows = table.sample.filter(({ cells }) => !isComment(cells));
  const firstPair = rows.find(({ cells }) => isPair(cells));
  // Headings such as `dc:identifier` look like CURIEs, so a row that is named outright need not be above a pair.
  const headerRow =
    options.headerRow ??
    table.sample.find(({ cells, line }) => line <= (firstPair?.line ?? Infinity) && namesEnds(cells, chosen)) ??
    (firstPair && findHeader(table.sample, firstPair));
  const isLoneHeader = rows.length === 1 && !rows[0]!.cells.some(looksLikeIdentifier);
  if (!table.sampleIsPartial && (isLoneHeader || rows.every((row) => row === headerRow))) return undefined;
  if (!firstPair && !headerRow) {
    const reason =
      'none of the first rows has two cells that are URIs or CURIEs. Check the separator, or give --namespace for bare identifiers.';
    throw invalidInput(table.name, rows[0]?.line, reason);
  }

  const firstLine = headerRow ? headerRow.line + 1 : rows.find(({ cells }) => cells.some(isEnd))!.line;
  const data = rows.filter(({ line }) => line >= firstLine).map(({ cells }) => cells);
  const header = headerRow?.cells.map((cell) => cellText(cell).replace(/^#\s*(?=\S)/, '')) ?? [];
  const values: string[][] = header.map(() => []);
  for (const cells of data) {
    cells.forEach((cell, index) => {
      values[index] ??= [];
      if (isFilled(cell)) values[index].push(cellText(cell));
    });
  }

  const columns = { table, header, values, rowCount: data.length };
  const roles = findRoles(columns, options);
  if (chosen.length < 2) refuseUnnamedConfidence(columns, Object.values(roles).flat());
  if (chosen.length < 2 && options.predicate === undefined && roles.predicate === undefined)
    refuseQueryResult(columns, roles);
  if (chosen.length < 2 && !headerRow) refuseUnnamedVerdicts(columns, roles);
  if (roles.confidence !== undefined) refuseOtherScale(columns, roles.confidence);
  if (options.predicate === undefined && roles.predicate === undefined) refuseRelationHeading(columns, roles);
  const widths = data.filter(isPair).map(({ length }) => length);
  // No URI holds a tab, so only other separators can split one.
  const width = headerRow ? header.length : table.separator === '\t' ? Infinity : Math.min(...widths);
  return { ...roles, headerRow, firstLine, width };
}

const isEnd = (cell: string): boolean => looksLikeIdentifier(cell) && !namesRelation(cellText(cell));
const isMostly = (values: string[], test: (value: string) => boolean): boolean =>
  values.filter(test).length * 2 > values.length;
const isPair = (cells: string[]): boolean => cells.filter(isEnd).length >= 2;

/** Whether a row has the headings that the options give or, without any, the usual ones for both ends. */
function namesEnds(cells: string[], chosen: string[]): boolean {
  const names = chosen.filter((column) => !isPosition(column));
  if (names.length > 0) return cells.length > 1 && names.every((name) => columnsNamed(name, cells).length > 0);
  const keys = cells.map(headingKey);
  return !isPair(cells) && [HEADINGS.subject, HEADINGS.object].every((role) => keys.some((key) => role.test(key)));
}

/** Of the rows above the first pair, the one that reads most like a header. Those above it are titles. */
function findHeader(sample: Row[], firstPair: Row): Row | undefined {
  const above = sample.filter(({ line }) => line < firstPair.line);
  const ends = firstPair.cells.flatMap((cell, index) => (isEnd(cell) ? [index] : []));
  const scored = above.flatMap((row) => {
    const { cells } = row;
    const filled = cells.filter(isFilled).length;
    const known = cells.filter(isKnownHeading).length;
    const isText = !cells.some(isEnd) || ends.some((index) => namesRelation(cellText(cells[index])));
    const spansPair = cells.length > ends[1]! && (filled >= 2 || known > 0) && isText;
    const isProse = isComment(cells) && known === 0 && cells[0]!.trim() !== '#';
    if (!spansPair || isProse) return [];
    return [{ row, known, filled: Math.min(filled, firstPair.cells.length) }];
  });
  return scored.sort((a, b) => b.filled - a.filled || b.known - a.known || b.row.line - a.row.line)[0]?.row;
}

type Roles = Omit<Layout, 'headerRow' | 'firstLine' | 'width'>;

function findRoles(columns: Columns, options: PairOptions): Roles {
  const { table, header, values } = columns;
  const choose = (column: string | undefined): number | undefined =>
    column === undefined ? undefined : findColumn(column, { name: table.name, header, width: values.length });
  const chosen = [choose(options.subjectColumn), choose(options.objectColumn)];
  const free = [...values.keys()].filter((index) => !chosen.includes(index));
  const headed = (role: keyof typeof HEADINGS): number[] =>
    free.filter((index) => HEADINGS[role].test(headingKey(header[index] ?? '')));
  const only = (role: string, indexes: number[]): number | undefined => {
    if (indexes.length < 2) return indexes[0];
    throw ambiguity(columns, `columns ${listColumns(indexes, header)} could each be the ${role}. Keep one of them`);
  };

  const named = (role: 'subject' | 'object'): number | undefined =>
    only(
      role,
      headed(role).filter((index) => values[index]!.some(looksLikeIdentifier)),
    );
  const ends = [chosen[0] ?? named('subject'), chosen[1] ?? named('object')] as const;
  const relationColumns = free.filter((index) => !ends.includes(index) && isMostly(values[index]!, namesRelation));
  const predicate = only('predicate', headed('predicate').length > 0 ? headed('predicate') : relationColumns);
  const identifiers = free.filter((index) => index !== predicate && isMostly(values[index]!, isEnd));
  const [subject, object] = findEnds(columns, identifiers, ...ends);
  const scores = headed('confidence');
  const confidences = scores.filter((index) => headingKey(header[index]!) === 'confidence');
  return {
    subject,
    object,
    predicate,
    modifier: only('predicate modifier', headed('modifier')),
    confidence: only('confidence', confidences.length > 0 ? confidences : scores),
    agreement: only('reviewer agreement', headed('agreement')),
    verdicts: free.filter(
      (index) =>
        ![subject, object, predicate].includes(index) &&
        holdsVerdicts(header[index] ?? '', values[index]!, columns.rowCount),
    ),
  };
}

function findEnds(columns: Columns, identifiers: number[], subject?: number, object?: number): [number, number] {
  if (subject !== undefined && subject === object) {
    throw ambiguity(columns, `column ${subject + 1} cannot be both the subject and the object`);
  }
  const missing = [subject, object].filter((index) => index === undefined).length;
  const others = (indexes: number[]): number[] => indexes.filter((index) => index !== subject && index !== object);
  const withAnyIdentifier = [...columns.values.keys()].filter((index) => columns.values[index]!.some(isEnd));
  const candidates = others(others(identifiers).length < missing ? withAnyIdentifier : identifiers);
  if (missing > 0 && candidates.length !== missing) {
    const listed = listColumns(withAnyIdentifier, columns.header);
    if (candidates.length < missing) throw ambiguity(columns, `no two columns hold URIs or CURIEs. ${CHOOSE_COLUMNS}`);
    throw ambiguity(columns, `columns ${listed} hold URIs, so the pair is not clear. ${CHOOSE_COLUMNS}`);
  }
  return [subject ?? candidates.shift()!, object ?? candidates.shift()!];
}

/** To ignore a confidence would merge pairs that their author doubted. */
function refuseUnnamedConfidence(columns: Columns, used: (number | undefined)[]): void {
  const index = columns.values.findIndex((values, at) => {
    if (used.includes(at) || /^(?:lat|lng|lon)/i.test(columns.header[at] ?? '')) return false;
    const given = values.filter((value) => !isPlaceholder(value));
    // A cosine may be below 0.
    return (
      given.every((value) => parseFraction(value, -1) !== undefined) &&
      given.some((value) => /[.,%]/.test(value)) &&
      isMostly(given, (value) => !/^[-−]/.test(value))
    );
  });
  if (index < 0) return;
  throw ambiguity(
    columns,
    `column ${listColumns([index], columns.header)} holds numbers from 0 to 1. If they are confidences, give it the ` +
      'heading "confidence". To ignore it, name the pair with --subject-column and --object-column',
  );
}

function refuseUnnamedVerdicts(columns: Columns, { object }: Roles): void {
  const index = columns.values.findIndex((values, at) => at > object && saysYesAndNo(values));
  if (index < 0) return;
  const remedy =
    'If they judge the pairs, add a header that calls it "match". To ignore it, name the pair with --subject-column and --object-column';
  throw ambiguity(columns, `column ${index + 1} holds yeses and noes. ${remedy}`);
}

/** On a scale to 100, only the worst scores would pass for confidences, and 1 for the best. */
function refuseOtherScale(columns: Columns, index: number): void {
  if (!isMostly(columns.values[index]!, (value) => Number(value.replace(',', '.')) > 1)) return;
  const column = listColumns([index], columns.header);
  throw ambiguity(columns, `column ${column} holds numbers above 1. Write confidences from 0 to 1, or with a % sign`);
}

/** A column headed `skos:closeMatch` or `different from` does not list equivalents. */
function refuseRelationHeading(columns: Columns, { subject, object }: Roles): void {
  for (const index of [subject, object]) {
    const heading = withoutBrackets(columns.header[index] ?? '');
    const predicate = predicateForWord(heading.replace(/^.*[:#/]/, '')) ?? (namesRelation(heading) ? '' : OWL.sameAs);
    if (LINK_PREDICATES.has(predicate) && !isWeakerHeading(heading)) continue;
    const column = listColumns([index], columns.header);
    throw ambiguity(columns, `column ${column} is headed by a relation other than owl:sameAs. Give --predicate`);
  }
}

/** Wikidata's query service gives `item,itemLabel,country,countryLabel`, and a city is not its country. */
function refuseQueryResult(columns: Columns, { subject, object }: Roles): void {
  const { header, values } = columns;
  const holdsItems = (index: number): boolean =>
    isMostly(values[index]!, (value) => /(?:wikidata\.org\/entity\/|^wd:)Q/.test(value));
  const isLabelled = (index: number): boolean => header.includes(`${header[index]}Label`);
  if (HEADINGS.object.test(headingKey(header[object] ?? '')) || namesRelation(header[object] ?? '')) return;
  if (![subject, object].every(holdsItems) || ![subject, object].some(isLabelled)) return;
  const listed = listColumns([subject, object], header);
  throw ambiguity(
    columns,
    `columns ${listed} both hold Wikidata items, as the result of a query does. Give --predicate, which is owl:sameAs if each pair is one thing`,
  );
}

const ambiguity = ({ table }: Columns, reason: string): ReferentError =>
  new ReferentError('invalid-input', `${table.name}: ${reason}.`, { file: table.name });
