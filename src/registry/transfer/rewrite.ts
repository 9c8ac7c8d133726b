import type { Quad } from '@rdfjs/types';
import * as z from 'zod';
import { type Span, textOf } from '../../collections/spans.js';
import { ReferentError } from '../../common/errors.js';
import { callback, checked, flag, text } from '../../common/fields.js';
import { count } from '../../common/words.js';
import { batchQuads } from '../../formats/batch-quads.js';
import { FORMATS, formatsCalled, isRdfWriteFormat, REWRITE_FORMATS, writeFormatOf } from '../../formats/media-types.js';
import { Input, ReadOptions } from '../../formats/read-options.js';
import { extensionOf, JSON_FORMATS } from '../../formats/read/choose-format.js';
import { readDocuments } from '../../formats/read/documents.js';
import type { InputDocument, ReadHooks, Rejection, TextQuad } from '../../formats/types.js';
import { writeRdf } from '../../formats/write/rdf.js';
import { NAMESPACES } from '../../common/vocabulary.js';
import { isStorable } from '../../uri/index.js';
import { expectHeap } from '../state/memory.js';
import type { RegistryState } from '../state/registry-state.js';
import { QuadRewriter, QUADS_PER_BATCH } from './rewrite-quads.js';
import { type RewriteCounts, RewriteOptions, Rewriter } from './rewriter.js';

const TABLE_SEPARATORS: Record<string, string | undefined> = { csv: ',', tsv: '\t', sssom: '\t' };

const RewriteFileOptions = RewriteOptions.extend({
  ...ReadOptions.shape,
  columns: z
    .array(z.string())
    .describe('For a table: the columns to rewrite, by heading or by position from 1. For JSON Lines: the fields')
    .optional(),
  separator: text('What separates the values of a list in one cell')
    .regex(/^[^"\\\r\n]+$/, 'It must be some text without quotes, backslashes or line breaks')
    .optional(),
  keepOriginal: flag("Add each rewritten column's old values, as a column named original_ and its name"),
  to: text("For RDF: the format to write. By default the input's, or N-Quads where that cannot be written").optional(),
  asBytes: flag('Give UTF-8 in place of strings, which is faster for a table'),
  onReject: callback<Rejection>(),
  onNotice: callback<string>(),
});
export type RewriteFileOptions = z.infer<typeof RewriteFileOptions>;

export interface RewriteReport extends RewriteCounts {
  /** Statements that could not be read, and so are missing from the output. */
  rejected: number;
  /** For a table: cells that could not be rewritten safely, and are in the output as they were. Notices say why. */
  skipped?: number;
}

async function* quadBatches(document: InputDocument): AsyncGenerator<TextQuad[]> {
  for await (const { count, bytes, bounds } of document.batches) {
    // Strings that outlive a small batch would be copied by the garbage collector.
    for (let from = 0; from < count; from += QUADS_PER_BATCH) {
      yield batchQuads({ count: Math.min(QUADS_PER_BATCH, count - from), bytes, bounds: bounds.subarray(from * 8) });
    }
  }
}

async function* rewriteStatements(
  state: RegistryState,
  document: InputDocument,
  options: RewriteFileOptions,
  report: RewriteReport,
  shareRead: () => number,
): AsyncGenerator<string> {
  const { name, format } = document;
  if (options.columns?.length || options.separator !== undefined || options.keepOriginal) {
    throw new ReferentError(
      'invalid-argument',
      `${name} is no table, so it has no columns. If it is one, give its --format.`,
    );
  }
  const to = writeFormatOf(options.to ?? (isRdfWriteFormat(format) ? format : 'nquads'));
  if (!isRdfWriteFormat(to)) throw new ReferentError('invalid-argument', `Statements cannot be written as ${to}.`);
  const rewriter = new QuadRewriter(state.policy, new Rewriter(state, options, report, shareRead));
  yield* writeRdf(to, rewriter.rewrite(quadBatches(document)), NAMESPACES);
}

/** Of each batch with an unknown value, this many are looked at for unknown prefixes. */
const VALUES_SAMPLED = 64;
const PREFIXES_NAMED = 5;

async function* rewriteColumns(
  state: RegistryState,
  { name, format, bytes }: InputDocument,
  options: RewriteFileOptions,
  report: RewriteReport,
  shareRead: () => number,
): AsyncGenerator<Buffer> {
  const { columns = [], separator, keepOriginal, onNotice = () => {} } = options;
  if (columns.length === 0) {
    throw new ReferentError('invalid-argument', `${name} is a table: name each column to rewrite with --column.`);
  }
  if (options.to !== undefined)
    throw new ReferentError('invalid-argument', `${name} is a table, and stays one: --to is for RDF.`);
  let [skipped, splitters] = [0, 0];
  const fitsList = (text: Span): boolean => {
    const fits = !textOf(text).includes(separator!);
    if (!fits) splitters++;
    return fits;
  };
  const mayBeInUri = separator !== undefined && isStorable(`x:${separator}00`);
  const rewriter = new Rewriter(state, options, report, shareRead, mayBeInUri ? fitsList : undefined);
  const unknownPrefixes = new Set<string>();
  async function replace(values: Span[]): Promise<(Span | undefined)[]> {
    const unknown = report.unknown;
    const replaced = await rewriter.replaceValues(values);
    for (const value of report.unknown > unknown ? values.slice(0, VALUES_SAMPLED) : []) {
      const prefix = state.policy.unknownPrefix(textOf(value));
      if (prefix !== undefined && unknownPrefixes.size < PREFIXES_NAMED) unknownPrefixes.add(prefix.slice(0, 60));
    }
    return replaced;
  }
  const rows = {
    ...{ name, columns, separator, keepOriginal, onNotice, replace },
    prefixes: state.policy.prefixMap,
    rules: state.policy.rules,
    onSkip: () => void skipped++,
  };
  const usualSeparator = TABLE_SEPARATORS[format];
  yield* usualSeparator
    ? (await import('../../formats/rewrite/rewrite-table.js')).rewriteTable(bytes, usualSeparator, rows)
    : (await import('../../formats/rewrite/rewrite-json-lines.js')).rewriteJsonLines(bytes, rows);
  report.skipped = skipped + splitters;
  if (unknownPrefixes.size > 0) {
    const named = [...unknownPrefixes].map((prefix) => `"${prefix}"`).join(', ');
    onNotice(
      `${name}: some values have a prefix that is not known, such as ${named}. Import a prefix map that has it.`,
    );
  }
  if (splitters > 0) {
    onNotice(`${name}: passed over ${count(splitters, 'value')}: the new URI holds "${separator}", and would split.`);
  }
}

function namesJsonLines(input: Input, format: string | undefined): boolean {
  if (format !== undefined) return formatsCalled(format, REWRITE_FORMATS)[0] === 'jsonl';
  return FORMATS.jsonl.extensions.includes(extensionOf((typeof input === 'string' ? input : input.name) ?? ''));
}

export async function* rewriteInput(
  state: RegistryState,
  input: Input,
  given: RewriteFileOptions,
  report: RewriteReport,
): AsyncGenerator<string | Buffer> {
  checked(z.object({ input: Input }), { input });
  const options = checked(RewriteFileOptions, given);
  let shareRead = 1;
  const hooks: ReadHooks = {
    reject(rejection) {
      report.rejected++;
      options.onReject?.(rejection);
    },
    expectHeap,
    notice: (message) => options.onNotice?.(message),
    expand: (value) => state.policy.expand(value),
    prefix() {},
    progress: (read, total) => void (shareRead = total && read ? Math.min(1, read / total) : 1),
  };
  // JSON Lines holds no statements, so no reader knows it. It is opened as JSON, and only its bytes are taken.
  const isJsonLines = namesJsonLines(input, options.format);
  let first: string | undefined;
  for await (const document of readDocuments(
    [input],
    isJsonLines ? { ...options, format: 'jsonld' } : options,
    hooks,
  )) {
    // Joined into one output, the blank nodes of different documents would meet.
    if (first !== undefined)
      throw new ReferentError('invalid-argument', `Rewrite one file at a time: ${document.name} follows ${first}.`);
    first = document.name;
    const hasFields = JSON_FORMATS.includes(document.format) && (isJsonLines || options.columns?.length);
    const rewrite = hasFields || TABLE_SEPARATORS[document.format] ? rewriteColumns : rewriteStatements;
    for await (const piece of rewrite(state, document, options, report, () => shareRead))
      yield options.asBytes ? (typeof piece === 'string' ? Buffer.from(piece) : piece) : piece.toString();
  }
}

export async function* rewriteQuadStream(
  state: RegistryState,
  quads: AsyncIterable<Quad>,
  options: RewriteOptions,
  report: RewriteReport,
): AsyncGenerator<Quad> {
  const { DataFactory } = await import('n3');
  const rewriter = new QuadRewriter(state.policy, new Rewriter(state, checked(RewriteOptions, options), report));
  const nodeText = ({ termType, value }: Quad['object']): string =>
    termType === 'NamedNode' ? value : termType === 'BlankNode' ? `_:${value}` : '';
  async function* batches(): AsyncGenerator<(TextQuad & { quad: Quad })[]> {
    let batch = [];
    for await (const quad of quads) {
      const text: TextQuad = [nodeText(quad.subject), quad.predicate.value, nodeText(quad.object), ''];
      if (batch.push(Object.assign(text, { quad })) < QUADS_PER_BATCH) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }
  // Only URIs change, so every other term passes through as the object that it came as.
  for await (const batch of rewriter.rewrite(batches())) {
    for (const { 0: subjectText, 2: objectText, quad } of batch) {
      const subject = subjectText === nodeText(quad.subject) ? quad.subject : DataFactory.namedNode(subjectText);
      const object = objectText === nodeText(quad.object) ? quad.object : DataFactory.namedNode(objectText);
      const isSame = subject === quad.subject && object === quad.object;
      yield isSame ? quad : DataFactory.quad(subject, quad.predicate, object, quad.graph);
    }
  }
}
