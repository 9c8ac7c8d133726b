import type { Readable } from 'node:stream';
import { limitExceeded, LIMITS, mebibytes } from '../formats/limits.js';
import { decodeText } from '../formats/read/decode-text.js';
import { MAX_BATCH } from '../registry/lookup/lookup.js';
import { UsageError } from './exit-codes.js';
import type { Io } from './output.js';
import { inSlices } from '../collections/maps.js';

export const STDIN = 'stdin';

export function assertStdinOnce(values: string[]): void {
  if (values.indexOf('-') !== values.lastIndexOf('-')) throw new UsageError('Standard input can be read only once.');
}

/** The lines that have arrived, as they arrive, so that a slow pipe is answered at once. */
async function* linesOf(stdin: Readable): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const text of decodeText(stdin, STDIN)) {
    const lines = text.split(/[\r\n]/);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    if (unfinished.length > LIMITS.lineBytes) {
      throw limitExceeded(STDIN, undefined, `a line is longer than ${mebibytes(LIMITS.lineBytes)}.`);
    }
    yield lines;
  }
  yield [unfinished];
}

const inBatches = (uris: string[]): Iterable<string[]> => inSlices(uris, MAX_BATCH);

/** The URIs of a command line, with those of standard input, one a line, in place of `-`. */
export async function* uriBatches(values: string[], io: Io): AsyncGenerator<string[]> {
  assertStdinOnce(values);
  const dash = values.indexOf('-');
  if (dash < 0) return yield* inBatches(values);
  yield* inBatches(values.slice(0, dash));
  for await (const lines of linesOf(io.stdin)) yield* inBatches(lines.map((line) => line.trim()).filter(Boolean));
  yield* inBatches(values.slice(dash + 1));
}
