import { isUtf8 } from 'node:buffer';
import type { Parser, Quad } from 'n3';
import { invalidInput } from '../../limits.js';
import type { BatchBuilder } from '../batch-builder.js';
import { createParser, syntaxProblem } from '../n3-parser.js';
import { isCutShort } from './line-shape.js';

export type LineFormat = 'N-Triples' | 'N-Quads';

/** Reads any one line through n3. Each line is a parse of its own, because n3 gives up at its first error. */
export class LineParser {
  readonly #parser: Parser;

  constructor(
    format: LineFormat,
    private readonly file: string,
    private readonly builder: BatchBuilder,
  ) {
    this.#parser = createParser(format);
  }

  /** Adds the line's statement to the builder, or rejects it. Returns whether a statement was added. */
  parse(bytes: Buffer, line: number, unended: boolean): boolean {
    const text = bytes.toString();
    let problem = 'The line is not valid UTF-8.';
    if (isUtf8(bytes)) {
      const parsed = this.#statements(text);
      if (typeof parsed === 'string') problem = parsed;
      else if (parsed.length > 1) problem = 'A line holds one statement.';
      else return parsed.length === 1 && this.builder.addQuad(parsed[0]!, line);
    }
    if (unended && isCutShort(text)) {
      throw invalidInput(this.file, line, 'the file is truncated: it ends in the middle of a statement.');
    }
    this.builder.reject(problem, text, line);
    return false;
  }

  #statements(text: string): Quad[] | string {
    try {
      return this.#parser.parse(text);
    } catch (error) {
      return syntaxProblem(error as Error);
    }
  }
}
