import { isUtf8 } from 'node:buffer';
import { copyBytes, type Span, viewOf } from '../../collections/spans.js';
import type { PrefixMap, UriRules } from '../../uri/index.js';
import { limitExceeded, LIMITS, mebibytes } from '../limits.js';
import { notUtf8 } from '../read/decode-text.js';
import { asBuffer } from '../read/input/peek.js';
import { Tally } from '../tables/tally.js';
import { type Edit, FoundValues, type Skip, type Value } from './found-values.js';

/** Small enough for the objects of one batch to die young. */
const BATCH_BYTES = 128 * 1024;

export interface RewriteRowsOptions {
  /** Labels messages. */
  name: string;
  /** Headings in any case, positions from 1, or the names of JSON fields. */
  columns: string[];
  /** What separates the values of a list in one cell. */
  separator?: string;
  keepOriginal?: boolean;
  /** Those by which `replace` reads and writes CURIEs. */
  prefixes: PrefixMap;
  rules: UriRules;
  /** Gives the new text of each value, or undefined where it stays. New text needs no escapes, since it is a URI. */
  replace(values: Span[]): Promise<(Span | undefined)[]>;
  /** Is told of each row or cell that may hold an identifier and could not be rewritten. */
  onSkip(): void;
  onNotice(message: string): void;
}

/** What a format must know: where its rows end, and where the values in them lie. */
export interface RowSyntax {
  /** The line that the next row starts on, from 1. */
  line: number;
  /** Adds the values of the row at `start`, and gives where the next starts, or -1 if more bytes are needed. */
  readRow(found: FoundValues, start: number, isLast: boolean, skip: Skip): number;
  /** A value's new text as it must be written in that place. */
  escape?(found: FoundValues, value: Value, text: Span): Span;
  /** Adds any edits that must go with a value's new text. */
  protect?(found: FoundValues, value: Value, text: Span): Edit[] | undefined;
}

/** Streams rows through with their values replaced. All other bytes are copied, and no string is made for them. */
export async function* rewriteRows(
  input: AsyncIterable<Uint8Array>,
  syntax: RowSyntax,
  options: RewriteRowsOptions,
): AsyncGenerator<Buffer> {
  const { name, separator } = options;
  const listSeparator = separator === undefined ? undefined : Buffer.from(separator);
  const skipped = new Tally(name, 'cell');
  const skip: Skip = (cause) => {
    skipped.add(cause, syntax.line);
    options.onSkip();
  };

  let unread: Buffer = Buffer.alloc(0);
  async function rewrite(piece: Buffer, isLast: boolean): Promise<Buffer> {
    const bytes = unread.length > 0 ? Buffer.concat([unread, piece]) : piece;
    const found = new FoundValues(bytes, listSeparator, skip);
    const { line } = syntax;
    let end = 0;
    while (end < bytes.length) {
      const next = syntax.readRow(found, end, isLast, skip);
      if (next < 0) break;
      end = next;
    }
    unread = bytes.subarray(end);
    if (unread.length > LIMITS.lineBytes) {
      const problem = `a row is over the limit of ${mebibytes(LIMITS.lineBytes)}. Look for a quote that is never closed.`;
      throw limitExceeded(name, syntax.line, problem);
    }
    assertUtf8(bytes.subarray(0, end), name, line);
    const texts = found.values.length > 0 ? await options.replace(found.values) : [];
    return applied(editsOf(found, texts, syntax), found, end);
  }

  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += BATCH_BYTES) {
      const text = await rewrite(asBuffer(chunk.subarray(at, at + BATCH_BYTES)), false);
      if (text.length > 0) yield text;
    }
  }
  if (unread.length > 0) yield await rewrite(Buffer.alloc(0), true);
  for (const notice of skipped.notices()) options.onNotice(notice);
}

export function assertUtf8(bytes: Buffer, name: string, line = 1): void {
  if (!isUtf8(bytes)) throw notUtf8(bytes, name, line);
}

/** In the order of their places. */
function editsOf(found: FoundValues, texts: (Span | undefined)[], syntax: RowSyntax): Edit[] {
  const edits: Edit[] = [];
  let isOrdered = found.additions.length === 0;
  found.values.forEach((value, index) => {
    const text = texts[index];
    if (!text) return;
    edits.push({ from: value.from, to: value.to, text: syntax.escape?.(found, value, text) ?? text });
    const protections = syntax.protect?.(found, value, text);
    if (!protections) return;
    for (const edit of protections) edits.push(edit);
    isOrdered = false;
  });
  return isOrdered ? edits : edits.concat(found.additions).sort((a, b) => a.from - b.from || a.to - b.to);
}

function applied(edits: Edit[], { bytes, view }: FoundValues, end: number): Buffer {
  if (edits.length === 0) return Buffer.from(bytes.subarray(0, end));
  const growth = edits.reduce((sum, { from, to, text }) => sum + text.end - text.start - (to - from), 0);
  const output = Buffer.allocUnsafe(end + growth);
  const target = viewOf(output);
  let [read, written] = [0, 0];
  for (const { from, to, text } of edits) {
    written = copyBytes(target, written, view, read, from);
    written = copyBytes(target, written, text.view, text.start, text.end);
    read = to;
  }
  bytes.copy(output, written, read, end);
  return output;
}

/** The name under which `keepOriginal` adds a column's old values. KGX has `original_subject` for the same purpose. */
export function nameForOriginal(name: string, isTaken: (name: string) => boolean): string {
  let free = `original_${name}`;
  for (let number = 2; isTaken(free); number++) free = `original_${name}_${number}`;
  return free;
}
