import { Readable, type Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { ReferentError } from '../../common/errors.js';
import type { Rejection } from '../../formats/types.js';
import { jsonPieces } from '../../protocol/json-pieces.js';
import type { OperationName } from '../../registry/operations/catalogue.js';
import type { ImportOptions } from '../../registry/operations/named-types.js';
import type { ExportOptions } from '../../registry/transfer/export.js';
import type { Registry } from '../../registry/registry.js';
import { tuneCollector } from '../../threads/tune-collector.js';
import { exportWithCursor } from './cursor-first.js';

const DECODERS = { gzip: createGunzip, deflate: createInflate, br: createBrotliDecompress };

export interface Workplace {
  registry: Registry;
  /** The request's body. */
  input: AsyncIterable<Uint8Array>;
  /** For an answer too large to be one message. */
  output: Writable;
}

export interface Upload extends Omit<ImportOptions, 'signal' | 'onReject' | 'onProgress'> {
  name?: string;
  encoding?: keyof typeof DECODERS;
  /** A short body in base64, in place of the job's input. */
  body?: string;
  /** How many rejections the report lists. */
  rejections: number;
}

async function* decoded(input: AsyncIterable<Uint8Array>, encoding: keyof typeof DECODERS): AsyncGenerator<Uint8Array> {
  let sent = 0;
  const source = Readable.from(input).on('data', ({ length }: Uint8Array) => (sent += length));
  const decoder = source.pipe(DECODERS[encoding]());
  yield* decoder;
  // The others stop at the end of their first stream, without a word.
  if (encoding === 'gzip') return;
  await finished(source.unpipe().resume());
  if (sent > decoder.bytesWritten)
    throw new ReferentError('invalid-input', `The body goes on after the end of its ${encoding} stream.`);
}

async function writeAll(output: Writable, pieces: Iterable<string> | AsyncIterable<string>): Promise<null> {
  // A pipeline never ends standard output by itself.
  await pipeline(pieces, output, { end: false });
  await new Promise((ended) => output.end(ended));
  return null;
}

/** What a job can do: perform any operation, or one of the tasks that read or write a stream. */
export const TASKS = {
  perform: ({ registry }: Workplace, { name, input }: { name: OperationName; input: object }): Promise<unknown> =>
    registry.perform(name, input as never),
  async import({ registry, input }: Workplace, { name, encoding, body, rejections: shown, ...options }: Upload) {
    const sent = body === undefined ? input : Readable.from([Buffer.from(body, 'base64')]);
    const stream = encoding ? decoded(sent, encoding) : sent;
    const rejections: Rejection[] = [];
    const onReject = (rejection: Rejection): unknown => rejections.length < shown && rejections.push(rejection);
    return {
      ...(await registry.import({ stream, name }, { ...options, onReject, onProgress: tuneCollector })),
      rejections,
    };
  },
  allSuspects: async ({ registry, output }: Workplace) =>
    writeAll(output, jsonPieces({ suspects: await registry.suspects({ all: true }) })),
  export: ({ registry, output }: Workplace, options: ExportOptions) =>
    writeAll(output, exportWithCursor(registry, options)),
} satisfies Record<string, (workplace: Workplace, argument: never) => Promise<unknown>>;

export type JobName = keyof typeof TASKS;
export type JobArgument<Name extends JobName> = Parameters<(typeof TASKS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
