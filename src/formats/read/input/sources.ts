import {
  closeSync,
  createReadStream,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../../../collections/maps.js';
import { maskPassword } from '../../../uri/index.js';
import { invalidInput } from '../../limits.js';
import type { Input } from '../../types.js';
import { unreadable } from './meter.js';

/** One file or stream, as stored. */
export interface Source {
  name: string;
  path?: string;
  size?: number;
  /** Found in a folder or an archive, rather than asked for. */
  found: boolean;
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export interface Listing {
  /** Whether a file found in a folder may hold data, by its name or else by its first bytes. */
  isWanted(fileName: string, readHead: (bytes: number) => Buffer): boolean;
  passOver(name: string, why: string): void;
}

/** A file up to this size is read in one blocking call, which costs a tenth of an asynchronous one. */
const CHUNK_BYTES = 2 ** 20;

export const isHidden = (fileName: string): boolean => /^\.(?!\.?$)/.test(fileName);

/** Lists everything first, so that a missing file stops a read before it begins, and progress has a total. */
export function listSources(inputs: Input[], listing: Listing): Source[] {
  return inputs.flatMap((input): Source[] => {
    if (typeof input === 'string') return sourcesAt(input, listing);
    // A download is often named by its URL.
    const name = maskPassword(input.name ?? 'input');
    if ('stream' in input) return [{ name, found: false, open: () => input.stream }];
    if (!input.text.isWellFormed()) throw invalidInput(name, undefined, 'the text holds half of a surrogate pair.');
    return [{ name, size: Buffer.byteLength(input.text), found: false, open: () => [Buffer.from(input.text)] }];
  });
}

function sourcesAt(name: string, listing: Listing): Source[] {
  const stats = attempt(name, () => statSync(name));
  // A pipe, such as a shell's `<(…)`, has no lasting path.
  if (!stats.isFile() && !stats.isDirectory()) return [{ name, found: false, open: () => createReadStream(name) }];
  const path = attempt(name, () => realpathSync.native(name));
  return stats.isFile() ? [fileSource(name, path, stats, false)] : [...walk(name, path, listing, new Set())];
}

function* walk(folder: string, realFolder: string, listing: Listing, visited: Set<string>): Generator<Source> {
  if (visited.has(realFolder)) return listing.passOver(folder, 'it leads to a folder that is already read');
  visited.add(realFolder);
  const entries = attempt(folder, () => readdirSync(realFolder, { withFileTypes: true }));
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    const name = join(folder, entry.name);
    if (isHidden(entry.name)) {
      listing.passOver(name, 'it is hidden');
      continue;
    }
    const place = join(realFolder, entry.name);
    const stats = attempt(name, () => statSync(place, { throwIfNoEntry: false }));
    const path = stats && entry.isSymbolicLink() ? realpathSync.native(place) : place;
    if (stats?.isDirectory()) yield* walk(name, path, listing, visited);
    else if (!stats?.isFile()) listing.passOver(name, 'it is no regular file');
    else if (listing.isWanted(name, (bytes) => headOf(path, bytes))) yield fileSource(name, path, stats, true);
  }
}

/** A file that cannot be read shows no format, and is passed over as others are. */
function headOf(path: string, bytes: number): Buffer {
  const head = Buffer.alloc(bytes);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return head.subarray(0, readSync(descriptor, head));
  } catch {
    return head.subarray(0, 0);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function fileSource(name: string, path: string, { size }: Stats, found: boolean): Source {
  const open = (): ReturnType<Source['open']> =>
    size <= CHUNK_BYTES
      ? [attempt(name, () => readFileSync(path))]
      : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return { name, path, size, found, open };
}

function attempt<Result>(name: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw unreadable(name, error);
  }
}
