import { basename } from 'node:path';
import { OWL } from '../../common/vocabulary.js';
import { hasPairOptions } from '../read/choose-format.js';
import { decodeText } from '../read/decode-text.js';
import type { ReaderContext, Reader } from '../read/reader.js';
import { FULL_WEIGHT, justification } from '../sssom/mapping.js';
import { slotsText } from '../sssom/slots.js';
import type { StatementBatch } from '../types.js';
import { cellText, countPairRows, isFilled } from './cells.js';
import { listColumns } from './columns.js';
import { chosenPredicate, knownPrefixes } from './known-prefixes.js';
import { MappingRows, type Layout } from './mapping-rows.js';
import { findPairLayout } from './pair-layout.js';
import { LINK_PREDICATES } from './relations.js';
import { isSssomHeader, readSssomTable } from './sssom-reader.js';
import { readTable, SEPARATOR_OF, type Table } from './table.js';
import { noTestFor } from './verdicts.js';
import { isWide, WideTable } from './wide-table.js';

/** The rows of an exported table of equivalences are derived, as they are said to be in SSSOM. */
const EQUIVALENCE = { ...FULL_WEIGHT, slots: slotsText([justification('MappingChaining')]) };

/** CSV or TSV with a pair of URIs in each row. */
export const readPairs: Reader = (bytes, context) => {
  const separator = /tsv|\btab\b/i.test(context.options.format ?? basename(context.name))
    ? SEPARATOR_OF.tsv
    : SEPARATOR_OF.csv;
  const options = { name: context.name, separator, evidence: countPairRows };
  return readTable(decodeText(bytes, context.name), options, (table) => readPairTable(table, context));
};

async function* readPairTable(table: Table, context: ReaderContext): AsyncGenerator<StatementBatch> {
  const { options } = context;
  // SSSOM is SSSOM whatever the file is called.
  if (!hasPairOptions(options) && table.sample.some(({ cells }) => isSssomHeader(cells))) {
    return yield* readSssomTable(table, context);
  }

  const prefixes = knownPrefixes(context);
  const chosen = chosenPredicate(context);
  const wide = isWide(options) ? new WideTable(table, prefixes, context) : undefined;
  const layout = wide ? wide.layout : findPairLayout(table, { ...options, objectColumn: undefined });
  if (!layout) {
    if (table.sample.length > 0) context.hooks.notice(`${table.name}: there are no pairs, only a header or comments.`);
    return;
  }
  noteUnusedColumns(table, layout, wide?.objects ?? [], context);
  const predicate = chosen ?? (layout.predicate === undefined ? OWL.sameAs : undefined);
  const areAllSame = LINK_PREDICATES.has(predicate ?? '') && layout.modifier === undefined;
  const annotation = layout.headerRow?.cells.join() === 'member,preferred' ? EQUIVALENCE : undefined;
  yield* new MappingRows(
    wide?.asPairs(areAllSame) ?? table,
    layout,
    prefixes,
    { predicate, annotation },
    context,
  ).batches();
}

function noteUnusedColumns({ name, sample }: Table, layout: Layout, objects: number[], { hooks }: ReaderContext): void {
  const { headerRow, firstLine, width, ...columns } = layout;
  const unused = new Set<number>();
  for (const { cells, line } of sample) {
    if (line >= firstLine) cells.forEach((cell, index) => index < width && isFilled(cell) && unused.add(index));
  }
  for (const index of [...Object.values(columns).flat(), ...objects]) unused.delete(index);
  headerRow?.cells.forEach((heading, index) => {
    if (sample.some(({ cells }) => noTestFor(heading)?.(cellText(cells[index])))) unused.delete(index);
  });
  if (unused.size === 0) return;
  const listed = listColumns(
    [...unused].sort((a, b) => a - b),
    headerRow?.cells ?? [],
  );
  hooks.notice(`${name}: passed over ${unused.size === 1 ? 'column' : 'columns'} ${listed}.`);
}
