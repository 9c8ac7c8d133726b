import { createReadStream } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import { type FORMATS, READ_FORMATS } from '../formats/media-types.js';
import { decodeWholeText } from '../formats/read/decode-text.js';
import { unreadable } from '../formats/read/input/meter.js';
import { parseJson } from '../formats/read/parse-json.js';
import type { Input, ReadOptions } from '../formats/types.js';
import { formatOption } from './options.js';
import type { Io } from './output.js';
import type { Place } from './side-file.js';
import { STDIN } from './uri-batches.js';

export interface ReadFlags {
  format?: string;
  base?: string;
  context?: [url: string, file: string][];
}

export const inputOf = (file: string, io: Io): Input => (file === '-' ? { stream: io.stdin, name: STDIN } : file);

export const placeOf = (file: string, io: Io): Place => (file === '-' ? io.stdin : file);

/** What a command reads, and its standard output. */
export const placesInUse = (files: string[], { context = [] }: ReadFlags, io: Io): Place[] => [
  ...[...files, ...context.map(([, file]) => file)].map((file) => placeOf(file, io)),
  io.stdout,
];

export function readText(file: string, io: Io): Promise<string> {
  if (file === '-') return decodeWholeText(io.stdin, STDIN);
  return decodeWholeText(createReadStream(file), file).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? unreadable(file, error) : error;
  });
}

export const readJson = async (file: string, io: Io): Promise<unknown> =>
  parseJson(await readText(file, io), file === '-' ? STDIN : file);

function urlAndFile(value: string, earlier: ReadFlags['context'] = []): ReadFlags['context'] {
  // Split at the last `=`, since the URL may have a query.
  const equals = value.lastIndexOf('=');
  if (equals < 1 || equals === value.length - 1) throw new InvalidArgumentError('Write it as URL=FILE.');
  return [...earlier, [value.slice(0, equals), value.slice(equals + 1)]];
}

export const withReadFlags = (command: Command, formats: readonly (keyof typeof FORMATS)[] = READ_FORMATS): Command =>
  command
    .addOption(formatOption('--format <format>', "the input's format, if its name does not tell", formats))
    .option('--base <iri>', "the base of relative IRIs (default: the file's own URL)")
    .option('--context <url=file>', 'a local copy of a remote JSON-LD context; repeatable', urlAndFile);

/** The flags as options of the library: each `--context` file is read. */
export async function withContexts<Flags extends ReadFlags>(
  { context = [], ...others }: Flags,
  io: Io,
): Promise<Omit<Flags, 'context'> & ReadOptions> {
  const contexts = await Promise.all(context.map(async ([url, file]) => [url, await readJson(file, io)]));
  return { ...others, contexts: Object.fromEntries(contexts) };
}
