import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import type { Rejection } from '../../formats/types.js';
import type { Config } from '../../identity/config.js';
import type { ExportOptions } from '../../registry/transfer/export.js';
import type { ImportOptions } from '../../registry/transfer/import.js';
import type { Registry } from '../../registry/registry.js';
import type { SuspectOptions } from '../../registry/review/suspects.js';

const ITEMS_PER_PIECE = 1000;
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
  /** How many rejections the report lists. */
  rejections: number;
}

interface DryRun {
  dryRun?: boolean;
}

export type CurationName = 'link' | 'unlink' | 'prefer' | 'register' | 'unregister';

/** A method of the registry, with its arguments. */
interface CurationCall {
  name: CurationName;
  given: unknown[];
}

export const applyCuration = (registry: Registry, { name, given }: CurationCall): Promise<unknown> =>
  Reflect.apply(registry[name], registry, given);

function decoded(input: AsyncIterable<Uint8Array>, encoding: keyof typeof DECODERS): AsyncIterable<Uint8Array> {
  // Whoever reads it gets its error, even one from before the first read.
  return Readable.from(input)
    .pipe(DECODERS[encoding]())
    .on('error', () => {});
}

async function writeAll(output: Writable, pieces: Iterable<string> | AsyncIterable<string>): Promise<null> {
  // A pipeline never ends standard output by itself.
  await pipeline(pieces, output, { end: false });
  await new Promise((ended) => output.end(ended));
  return null;
}

function* listInJson(name: string, items: unknown[]): Generator<string> {
  yield `{"${name}":[`;
  for (let from = 0; from < items.length; from += ITEMS_PER_PIECE) {
    yield (from > 0 ? ',' : '') + JSON.stringify(items.slice(from, from + ITEMS_PER_PIECE)).slice(1, -1);
  }
  yield ']}';
}

/** The operations that would hold up the serving thread. */
export const OPERATIONS = {
  async import({ registry, input }: Workplace, { name, encoding, rejections: shown, ...options }: Upload) {
    const stream = encoding ? decoded(input, encoding) : input;
    const rejections: Rejection[] = [];
    const onReject = (rejection: Rejection): unknown => rejections.length < shown && rejections.push(rejection);
    return { ...(await registry.import({ stream, name }, { ...options, onReject })), rejections };
  },
  curate: ({ registry }: Workplace, call: CurationCall) => applyCuration(registry, call),
  dropSource: ({ registry }: Workplace, { source, dryRun }: DryRun & { source: string }) =>
    registry.dropSource(source, { dryRun }),
  repair: ({ registry }: Workplace, options: DryRun) => registry.repair(options),
  configure: ({ registry }: Workplace, { change, dryRun }: DryRun & { change: Partial<Config> }) =>
    registry.configure(change, { dryRun }),
  alias: ({ registry }: Workplace, { official, others, dryRun }: DryRun & { official: string; others: string[] }) =>
    registry.aliasNamespaces(official, others, { dryRun }),
  check: ({ registry }: Workplace, options: DryRun & { rebuild?: boolean }) => registry.check(options),
  suspects: ({ registry }: Workplace, options: SuspectOptions) => registry.suspects(options),
  allSuspects: async ({ registry, output }: Workplace) =>
    writeAll(output, listInJson('suspects', await registry.suspects({ all: true }))),
  export: ({ registry, output }: Workplace, options: ExportOptions) => writeAll(output, registry.export(options)),
  review: ({ registry }: Workplace, { uri }: { uri: string }) => registry.review(uri),
} satisfies Record<string, (workplace: Workplace, argument: never) => Promise<unknown>>;

export type JobName = keyof typeof OPERATIONS;
export type JobArgument<Name extends JobName> = Parameters<(typeof OPERATIONS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;
