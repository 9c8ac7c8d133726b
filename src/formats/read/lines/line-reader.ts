import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../../limits.js';
import type { StatementBatch } from '../../types.js';
import { BatchBuilder } from '../batch-builder.js';
import type { Reader, ReaderContext } from '../reader.js';
import { type LineFormat, LineParser } from './line-parser.js';
import { PlainLines } from './plain-lines.js';
import { NOT_PLAIN } from './plain-terms.js';
import { RespelledLines } from './respelled-lines.js';
import { afterLineEnd, firstLineEnd, wholeLines, type Lines } from './whole-lines.js';
import { grown } from '../../../collections/int-list.js';

export const readNTriples: Reader = (bytes, context) => new LineReader('N-Triples', context).read(bytes);
export const readNQuads: Reader = (bytes, context) => new LineReader('N-Quads', context).read(bytes);

const BOUNDS = 8;
const USUAL_LINE_BYTES = 96;
const COMMENT = 0x23;
const UTF16_MARKS = ['fffe', 'feff'];

class LineReader {
  #line = 1;
  #parser: LineParser | undefined;
  /** Holds the statements of lines that are not plain. */
  readonly #builder: BatchBuilder;

  constructor(
    private readonly format: LineFormat,
    private readonly context: ReaderContext,
  ) {
    this.#builder = new BatchBuilder(context);
  }

  async *read(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<StatementBatch> {
    const { name } = this.context;
    const tooLong = (): Error =>
      limitExceeded(name, this.#line, `a line may hold at most ${mebibytes(LIMITS.lineBytes)}.`);
    for await (const lines of wholeLines(bytes, tooLong)) {
      // Otherwise every line would be rejected for this one reason.
      if (this.#line === 1 && UTF16_MARKS.includes(lines.bytes.toString('hex', 0, 2))) {
        throw invalidInput(name, 1, 'the text is UTF-16. Save the file as UTF-8.');
      }
      const batch = this.#batch(lines);
      if (batch.count > 0) yield batch;
    }
  }

  #batch({ bytes, unended = false }: Lines): StatementBatch {
    const hasGraphs = this.format === 'N-Quads';
    const plain = new PlainLines(bytes, hasGraphs);
    let respelled: RespelledLines | undefined;
    let bounds: Int32Array = new Int32Array(Math.ceil(bytes.length / USUAL_LINE_BYTES) * BOUNDS);
    const parsedSlots: number[] = [];
    let slot = 0;
    for (let start = 0; start < bytes.length; this.#line++) {
      if (slot === bounds.length) bounds = grown(bounds, slot + 1);
      const next = plain.scan(start, bounds, slot);
      if (next !== NOT_PLAIN) {
        slot += BOUNDS;
        start = next;
        continue;
      }
      const end = firstLineEnd(bytes, start);
      if (end > start && bytes[start] !== COMMENT) {
        if ((respelled ??= new RespelledLines(bytes, hasGraphs)).scan(start, end, bounds, slot)) slot += BOUNDS;
        else if (this.#parse(bytes.subarray(start, end), unended)) {
          parsedSlots.push(slot);
          slot += BOUNDS;
        }
      }
      start = afterLineEnd(bytes, end);
    }
    const all = respelled ? Buffer.concat([bytes, respelled.copies]) : bytes;
    const batch = { count: slot / BOUNDS, bytes: all, bounds: bounds.subarray(0, slot) };
    const [parsed] = this.#builder.flush();
    return parsed ? withParsed(batch, parsed, parsedSlots) : batch;
  }

  #parse(line: Buffer, unended: boolean): boolean {
    this.#parser ??= new LineParser(this.format, this.context.name, this.#builder);
    return this.#parser.parse(line, this.#line, unended);
  }
}

/** Puts the text of the parsed statements after the input's bytes, and points the slots kept for them at it. */
function withParsed({ count, bytes, bounds }: StatementBatch, parsed: StatementBatch, slots: number[]): StatementBatch {
  for (const [index, slot] of slots.entries()) {
    for (let bound = 0; bound < BOUNDS; bound++)
      bounds[slot + bound] = bytes.length + parsed.bounds[index * BOUNDS + bound]!;
  }
  return { count, bytes: Buffer.concat([bytes, parsed.bytes]), bounds };
}
