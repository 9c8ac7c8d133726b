import { stringify } from 'csv-stringify/sync';
import {
  escapeCharacter,
  isBlank,
  isLiteral,
  literalTag,
  literalValue,
  toNTriples,
} from '../../../formats/term-text.js';
import { FORMULA_START, shielded } from '../../../common/formulas.js';
import type { TermText } from '../../../formats/types.js';
import type { TableType } from '../media-types.js';
import { escapeXml, literalAttribute, XML_DECLARATION } from '../../../formats/write/xml.js';

/** By variable, with nothing for one that is unbound. */
export type Row = (TermText | undefined)[];

interface TableFormat {
  boolean(value: boolean): string;
  head(variables: string[]): string;
  row(row: Row, variables: string[], isFirst: boolean): string;
  end: string;
}

function jsonTerm(text: TermText): { type: string; value: string } & Record<string, string | undefined> {
  if (isBlank(text)) return { type: 'bnode', value: text.slice('_:'.length) };
  if (!isLiteral(text)) return { type: 'uri', value: text };
  const { language, datatype } = literalTag(text);
  return { type: 'literal', value: literalValue(text), 'xml:lang': language, datatype };
}

/** https://www.w3.org/TR/sparql11-results-json/ */
const json: TableFormat = {
  boolean: (value) => `{"head":{},"boolean":${value}}\n`,
  head: (variables) => `{"head":{"vars":${JSON.stringify(variables)}},"results":{"bindings":[`,
  row(row, variables, isFirst) {
    const bindings = row.flatMap((text, i) => (text ? `"${variables[i]}":${JSON.stringify(jsonTerm(text))}` : []));
    return `${isFirst ? '' : ','}\n{${bindings.join()}}`;
  },
  end: '\n]}}\n',
};

function xmlTerm(text: TermText): string {
  const { type, value } = jsonTerm(text);
  return `<${type}${isLiteral(text) ? literalAttribute(literalTag(text), 'datatype') : ''}>${escapeXml(value)}</${type}>`;
}

const XML_START = `${XML_DECLARATION}<sparql xmlns="http://www.w3.org/2005/sparql-results#">\n`;

/** https://www.w3.org/TR/rdf-sparql-XMLres/ */
const xml: TableFormat = {
  boolean: (value) => `${XML_START}<head/>\n<boolean>${value}</boolean>\n</sparql>\n`,
  head: (variables) =>
    `${XML_START}<head>${variables.map((name) => `<variable name="${name}"/>`).join('')}</head>\n<results>\n`,
  row(row, variables) {
    const bindings = row.map((text, i) => (text ? `<binding name="${variables[i]}">${xmlTerm(text)}</binding>` : ''));
    return `<result>${bindings.join('')}</result>\n`;
  },
  end: '</results>\n</sparql>\n',
};

const csvLine = (cells: (string | undefined)[]): string =>
  stringify([cells], { record_delimiter: '\r\n', quoted_match: /[\r\n;]/ });

const csvCell = (text: TermText): string => (isLiteral(text) ? shielded(literalValue(text)) : text);

/** An escape keeps the value, and hides its first character from a spreadsheet. */
function tsvCell(text: TermText): string {
  const [start] = (isLiteral(text) && FORMULA_START.exec(text.slice(1, text.lastIndexOf('"')))) || [];
  return start ? toNTriples(text).replace(start, escapeCharacter) : toNTriples(text);
}

/** https://www.w3.org/TR/sparql11-results-csv-tsv/, which has no form for ASK. */
const csv: TableFormat = {
  boolean: (value) => `${value}\r\n`,
  head: csvLine,
  row: (row) => csvLine(row.map((text) => text && csvCell(text))),
  end: '',
};

const tsv: TableFormat = {
  boolean: (value) => `${value}\n`,
  head: (variables) => `${variables.map((name) => `?${name}`).join('\t')}\n`,
  row: (row) => `${row.map((text) => (text ? tsvCell(text) : '')).join('\t')}\n`,
  end: '',
};

export const TABLE_FORMATS: Record<TableType, TableFormat> = {
  'application/sparql-results+json': json,
  'application/json': json,
  'application/sparql-results+xml': xml,
  'application/xml': xml,
  'text/csv': csv,
  'text/tab-separated-values': tsv,
};

export async function* writeTable(
  mediaType: TableType,
  variables: string[],
  batches: AsyncIterable<Row[]>,
): AsyncGenerator<string> {
  const format = TABLE_FORMATS[mediaType];
  let rows = 0;
  yield format.head(variables);
  for await (const batch of batches) yield batch.map((row) => format.row(row, variables, rows++ === 0)).join('');
  yield format.end;
}
