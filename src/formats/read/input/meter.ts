import { addAbortSignal, Readable } from 'node:stream';
import { ReferentError } from '../../../common/errors.js';
import { maskPassword } from '../../../uri/index.js';
import { invalidInput, limitExceeded, LIMITS } from '../../limits.js';
import type { ReadHooks, ReadOptions } from '../../types.js';

/** Readers work a chunk at a time, so this bounds their batches. */
const CHUNK_BYTES = 2 ** 20;

/** Counts the bytes of one read, input after input: for progress, for the limits, and to stop when told. */
export class Meter {
  #read = 0;
  #content = 0;
  #input = { name: '', stored: 0, expanded: 0 };

  constructor(
    private readonly total: number | undefined,
    private readonly options: ReadOptions,
    private readonly hooks: ReadHooks,
  ) {}

  throwIfAborted(): void {
    this.options.signal?.throwIfAborted();
  }

  /** Begins the next input, and counts its bytes as stored. */
  async *stored(
    bytes: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array>,
    name: string,
  ): AsyncGenerator<Uint8Array> {
    const input = (this.#input = { name, stored: 0, expanded: 0 });
    const { signal } = this.options;
    // A stream that has stalled gives no chunk at which to look.
    if (bytes instanceof Readable && signal instanceof AbortSignal) addAbortSignal(signal, bytes);
    try {
      for await (const piece of bytes) {
        this.throwIfAborted();
        const chunk = typeof piece === 'string' ? Buffer.from(piece) : piece;
        input.stored += chunk.length;
        this.hooks.progress((this.#read += chunk.length), this.total);
        yield chunk;
      }
    } catch (error) {
      this.throwIfAborted();
      throw error instanceof ReferentError ? error : unreadable(name, error);
    }
  }

  /** Counts what a decompressor gives. Nested compression adds up against the bytes of the outermost file. */
  async *expanded(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const input = this.#input;
    for await (const chunk of bytes) {
      input.expanded += chunk.length;
      if (input.expanded > Math.max(LIMITS.freeExpansionBytes, input.stored * LIMITS.expansionRatio)) {
        const problem = `it expands more than ${LIMITS.expansionRatio} times, as a compression bomb does. If it is sound, decompress it first.`;
        throw limitExceeded(input.name, undefined, problem);
      }
      yield chunk;
    }
  }

  /** Counts a document's bytes against `maxBytes`. */
  async *content(bytes: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Uint8Array> {
    const { maxBytes = Infinity } = this.options;
    for await (const chunk of bytes) {
      this.#content += chunk.length;
      if (this.#content > maxBytes) {
        throw limitExceeded(name, undefined, `the input is over the limit of ${maxBytes} bytes after decompression.`);
      }
      for (let offset = 0; offset < chunk.length; offset += CHUNK_BYTES) {
        this.throwIfAborted();
        yield chunk.subarray(offset, offset + CHUNK_BYTES);
      }
    }
  }
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'there is no such file or folder.',
  EACCES: 'there is no permission to read it.',
};

export function unreadable(name: string, error: unknown): ReferentError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return invalidInput(maskPassword(name), undefined, FILE_PROBLEMS[code] ?? `it cannot be read (${message}).`, error);
}
