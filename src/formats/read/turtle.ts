import { EventEmitter } from 'node:events';
import type { Quad, Token } from 'n3';
import { invalidInput, limitExceeded, LIMITS, mebibytes } from '../limits.js';
import type { StatementBatch } from '../types.js';
import { BatchBuilder } from './batch-builder.js';
import { decodeText } from './decode-text.js';
import { createParser, isBetweenTokens, syntaxProblem } from './n3-parser.js';
import type { Reader, ReaderContext } from './reader.js';

export const readTurtle: Reader = (bytes, context) => new TurtleReader('Turtle', context).read(bytes);
export const readTriG: Reader = (bytes, context) => new TurtleReader('TriG', context).read(bytes);

/** Prefixes let little text stand for many long terms, so batches are checked for fullness this often. */
const SLICE_CHARACTERS = 4096;
const BYTE_ORDER_MARK = '\uFEFF';
const BEFORE_A_MARK = /(?=\uFEFF)/;
const NESTING: Record<string, number> = {
  '[': 1,
  '(': 1,
  '<<': 1,
  '<<(': 1,
  '{|': 1,
  ']': -1,
  ')': -1,
  '>>': -1,
  ')>>': -1,
  '|}': -1,
};

class TurtleReader {
  readonly #builder: BatchBuilder;
  /** n3 parses within each event, so whatever its callbacks throw comes out of `emit`. */
  readonly #input = new EventEmitter();
  #line = 1;
  #depth = 0;
  #sinceToken = 0;
  #ended = false;

  constructor(
    private readonly format: 'Turtle' | 'TriG',
    private readonly context: ReaderContext,
  ) {
    this.#builder = new BatchBuilder(context);
  }

  async *read(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<StatementBatch> {
    const callbacks = {
      onQuad: (error: Error | null, quad: Quad | null) => this.#onQuad(error, quad),
      onTokenEnd: (token: Token) => this.#afterToken(token),
    };
    const parser = createParser(this.format, this.context.base);
    // Asking for comments makes them tokens.
    parser.parse(this.#input as never, { ...callbacks, onComment() {} } as never);
    for await (const text of decodeText(bytes, this.context.name)) {
      for (let offset = 0; offset < text.length; offset += SLICE_CHARACTERS) {
        const slice = text.slice(offset, offset + SLICE_CHARACTERS);
        this.#sinceToken += slice.length;
        // Files that were joined keep their byte order marks.
        for (const piece of slice.split(BEFORE_A_MARK))
          this.#input.emit('data', piece[0] === BYTE_ORDER_MARK && isBetweenTokens(parser) ? piece.slice(1) : piece);
        // n3 looks at an unfinished token again only when its input has doubled.
        if (this.#sinceToken > 2 * LIMITS.lineBytes + SLICE_CHARACTERS) throw this.#termTooLong();
        if (this.#builder.full) yield* this.#builder.flush();
      }
    }
    this.#ended = true;
    this.#input.emit('end');
    yield* this.#builder.flush();
  }

  /** A statement comes with the token after its object, so the last finished token gives its line. */
  #onQuad(error: Error | null, quad: Quad | null): void {
    if (quad) this.#builder.addQuad(quad, this.#line);
    if (!error) return;
    if (error.message.startsWith('Token too long')) throw this.#termTooLong();
    const { line } = (error as Error & { context: { line: number } }).context;
    const cause = this.#ended
      ? `the file is truncated, or not valid ${this.format}`
      : `this is not valid ${this.format}`;
    throw invalidInput(this.context.name, line, `${cause}. ${syntaxProblem(error)}`);
  }

  #afterToken({ type, value = '', line }: Token): void {
    if (type !== 'comment') this.#line = line;
    this.#sinceToken = 0;
    if (value.length > LIMITS.lineBytes) throw this.#termTooLong();
    this.#depth += NESTING[type] ?? 0;
    if (this.#depth > LIMITS.nesting) {
      throw limitExceeded(this.context.name, line, `brackets may nest at most ${LIMITS.nesting} deep.`);
    }
  }

  #termTooLong(): Error {
    return limitExceeded(this.context.name, this.#line, `a term may hold at most ${mebibytes(LIMITS.lineBytes)}.`);
  }
}
