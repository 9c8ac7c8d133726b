import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { ReferentError } from '../../common/errors.js';
import { assertStorable } from '../../uri/index.js';
import { formatsCalled, READ_FORMATS } from '../media-types.js';
import type { Input, InputDocument, ReadFormat, ReadHooks, ReadOptions } from '../types.js';
import { BEACON_HEAD_BYTES, mayStartBeacon, startsAsBeacon } from './beacon/beacon-header.js';
import { chooseFormat, formatsOfFile, SAMPLE_BYTES } from './choose-format.js';
import { COMPRESSION_EXTENSION, decompressed, explained } from './input/compression.js';
import { Meter } from './input/meter.js';
import { peek } from './input/peek.js';
import { isHidden, listSources, type Listing, type Source } from './input/sources.js';
import { isTarHeader } from './input/tar-header.js';
import { readerOf } from './readers.js';

type Place = Pick<Source, 'name' | 'path' | 'found'>;

/** Small files are read without waiting, so timers and signals get a turn this often. */
const FILES_PER_TURN = 128;
const ARCHIVE_NAME = /\.(?:tar|tgz|tbz2?|tzst)$/i;
const UNREAD_NAME = /\.(?:zip|t?xz)$/i;
const SIDECAR_NAME = /\.ya?ml$/i;
/** Such a file is opened to look for a BEACON header, even if it is compressed or in an archive. */
const BEACON_NAME = /\.txt(?:\.(?:gz|bz2|zst))?$/i;
const NO_FORMAT = 'its extension names no format';
const PROSE_NAME = /^(?:readme|licen[cs]e)\b|\.md$/i;

/** Every document in the inputs, in order. Folders and archives are opened, and compression is undone. */
export async function* readDocuments(
  inputs: Input[],
  options: ReadOptions,
  hooks: ReadHooks,
): AsyncGenerator<InputDocument> {
  if (options.base !== undefined) assertStorable(options.base);
  yield* new Reading(inputs, options, hooks).documents();
}

class Reading implements Listing {
  readonly #givenFormats: ReadFormat[] | undefined;
  readonly #sources: Source[];
  readonly #meter: Meter;

  constructor(
    inputs: Input[],
    private readonly options: ReadOptions,
    private readonly hooks: ReadHooks,
  ) {
    this.#givenFormats = options.format === undefined ? undefined : formatsCalled(options.format, READ_FORMATS);
    this.#sources = listSources(inputs, this);
    const total = this.#sources.reduce((sum, { size = NaN }) => sum + size, 0);
    this.#meter = new Meter(Number.isNaN(total) ? undefined : total, options, hooks);
  }

  async *documents(): AsyncGenerator<InputDocument> {
    for (const [index, source] of this.#sources.entries()) {
      if (index % FILES_PER_TURN === FILES_PER_TURN - 1) await setImmediate();
      const stored = this.#meter.stored(source.open(), source.name);
      try {
        const { head, bytes } = await decompressed(stored, source.name, this.#meter);
        if (isArchiveName(source.name) || isTarHeader(head)) yield* this.#archive(source, bytes);
        else yield* this.#document(source, bytes);
      } finally {
        // Not awaited: a stalled stream would hold up the error that ended the read.
        stored.return(undefined).catch(() => {});
      }
    }
  }

  passOver(name: string, why: string): void {
    this.hooks.notice(`${name}: passed over, since ${why}.`);
  }

  isWanted(name: string, readHead?: (bytes: number) => Buffer): boolean {
    if (isArchiveName(name) || formatsOfFile(name).length > 0) return true;
    if (SIDECAR_NAME.test(name)) this.passOver(name, 'YAML is read only as the metadata of an SSSOM table beside it');
    else if (!this.#givenFormats && UNREAD_NAME.test(name)) this.passOver(name, 'zip and xz are not read. Unpack it');
    else if (this.#givenFormats && !PROSE_NAME.test(basename(name))) return true;
    else if (!this.#givenFormats && BEACON_NAME.test(name)) return true;
    else if (readHead && startsAsBeacon(readHead(BEACON_HEAD_BYTES))) return true;
    else this.passOver(name, NO_FORMAT);
    return false;
  }

  async *#archive(archive: Place, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<InputDocument> {
    const { archiveEntries } = await import('./input/tar.js');
    const guarded = <Item>(items: AsyncIterable<Item>): AsyncIterable<Item> =>
      explained(items, 'archive', archive.name, this.#meter);
    for await (const entry of guarded(archiveEntries(bytes))) {
      const name = `${archive.name}/${entry.name}`;
      if (!entry.isFile) this.passOver(name, 'it is no regular file');
      else if (entry.name.split('/').some(isHidden)) this.passOver(name, 'it is hidden');
      else if (isArchiveName(name)) this.passOver(name, 'an archive inside an archive is not opened');
      else if (this.isWanted(name)) {
        const content = await decompressed(guarded(entry.bytes), name, this.#meter);
        const path = archive.path && `${archive.path}/${entry.name}`;
        yield* this.#document({ name, path, found: true }, content.bytes);
      }
    }
  }

  async *#document({ name, path, found }: Place, bytes: AsyncIterable<Uint8Array>): AsyncGenerator<InputDocument> {
    const { options, hooks } = this;
    let start = await peek(bytes, 1);
    // A slow stream is waited for only while it may still be a header.
    if (mayStartBeacon(start.head)) start = await peek(start.bytes, BEACON_HEAD_BYTES);
    bytes = start.bytes;
    // BEACON has no extension of its own, and read as a table it would merge what it only relates.
    const candidates: ReadFormat[] = startsAsBeacon(start.head)
      ? ['beacon']
      : (this.#givenFormats ?? formatsOfFile(name));
    if (candidates.length === 0 && found) return this.passOver(name, NO_FORMAT);
    if (candidates.length === 0 && path !== undefined) throw unknownFormat(name, NO_FORMAT);
    let format = candidates.length === 1 ? candidates[0] : undefined;
    if (!format) {
      const sample = await peek(bytes, SAMPLE_BYTES);
      bytes = sample.bytes;
      format = chooseFormat(candidates, sample, options);
      // It may have held data before, so whoever replaces a source must hear of it.
      if (!format && found && sample.whole && sample.head.toString().trim() === '')
        return yield { name, path, format: candidates[0]!, bytes, batches: Readable.from([]) };
      if (!format && found) return this.passOver(name, `it is neither ${candidates.join(' nor ')}`);
      // The reader can say best what is wrong with it.
      format ??= candidates[0];
    }
    if (!format) throw unknownFormat(name, 'its start shows no format');
    const read = await readerOf(format);
    const context = {
      name,
      path,
      options,
      hooks,
      get base() {
        return options.base ?? (path && fileUrl(path));
      },
    };
    const content = this.#meter.content(bytes, name);
    yield { name, path, format, bytes: content, batches: read(content, context) };
  }
}

const isArchiveName = (name: string): boolean => ARCHIVE_NAME.test(name.replace(COMPRESSION_EXTENSION, ''));

/** A WHATWG URL may hold characters that RFC 3986 forbids in a path. */
const fileUrl = (path: string): string => pathToFileURL(path).href.replace(/[[\]^|]/g, encodeURIComponent);

function unknownFormat(file: string, why: string): ReferentError {
  const message = `${file}: ${why}. Give the format, one of: ${READ_FORMATS.join(', ')}.`;
  return new ReferentError('unknown-format', message, { file, choices: READ_FORMATS });
}
