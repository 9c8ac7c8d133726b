import { ReferentError } from '../errors.js';
import { keepWarm } from './warm.js';

const CHUNK_BITS = 22;
const CHUNK_WORDS = 1 << CHUNK_BITS;
const MAX_CHUNKS = 1 << (31 - CHUNK_BITS);
/** Before each text: a number of the caller's. */
const HEADER_WORDS = 1;

/** The last bytes of a text as a word, padded with one to four NULs. */
function lastWord(source: DataView, start: number, end: number): number {
  const rest = (end - start) & 3;
  if (rest === 0) return 0;
  if (end >= 4) return source.getInt32(end - 4, true) >>> (32 - rest * 8);
  let word = 0;
  for (let i = 0; i < rest; i++) word |= source.getUint8(end - rest + i) << (i * 8);
  return word;
}

export function hashBytes(source: DataView, start: number, end: number): number {
  let hash = end - start;
  for (let at = start; at + 4 <= end; at += 4) {
    hash = Math.imul(hash ^ source.getInt32(at, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash ^ lastWord(source, start, end), 0x85ebca6b);
  return hash ^ (hash >>> 16);
}

/** Texts as UTF-8 in large arrays outside the JavaScript heap, each known by its place, which is never 0. None holds a NUL. */
export class TextArena {
  private readonly chunks: Int32Array[] = [];
  private chunk = new Int32Array(0);
  private used = 0;

  append(number: number, source: DataView, start: number, end: number): number {
    const length = HEADER_WORDS + ((end - start) >>> 2) + 1;
    if (this.used + length > this.chunk.length) this.addChunk(length);
    const { chunk } = this;
    const first = this.used + HEADER_WORDS;
    let to = first;
    chunk[first - HEADER_WORDS] = number;
    for (let at = start; at + 4 <= end; at += 4) chunk[to++] = source.getInt32(at, true);
    chunk[to] = lastWord(source, start, end);
    this.used += length;
    return ((this.chunks.length - 1) << CHUNK_BITS) | first;
  }

  numberAt(place: number): number {
    return this.wordAt(place, -HEADER_WORDS);
  }

  wordAt(place: number, depth: number): number {
    return this.chunks[place >>> CHUNK_BITS]![(place & (CHUNK_WORDS - 1)) + depth]!;
  }

  holds(place: number, source: DataView, start: number, end: number): boolean {
    const words = this.chunks[place >>> CHUNK_BITS]!;
    let own = place & (CHUNK_WORDS - 1);
    for (let at = start; at + 4 <= end; at += 4) if (words[own++] !== source.getInt32(at, true)) return false;
    return words[own] === lastWord(source, start, end);
  }

  /** The first word, from `depth` up to `limit`, in which two different texts differ. */
  firstDifference(a: number, b: number, depth: number, limit: number): number {
    const wordsA = this.chunks[a >>> CHUNK_BITS]!;
    const wordsB = this.chunks[b >>> CHUNK_BITS]!;
    const firstA = a & (CHUNK_WORDS - 1);
    const firstB = b & (CHUNK_WORDS - 1);
    let at = depth;
    while (at < limit && wordsA[firstA + at] === wordsB[firstB + at]) at++;
    return at;
  }

  /** Reads ahead, for a caller about to read these texts. A place of 0 is passed over. */
  warm(places: Int32Array): void {
    if (this.used === 0) return;
    let read = 0;
    // A text of the usual length often reaches into a second cache line.
    for (let i = 0; i < places.length; i++) read ^= this.wordAt(places[i]!, 0) ^ this.wordAt(places[i]!, 10);
    keepWarm(read);
  }

  /** Decodes them in one call, which costs less than one for each. */
  texts(places: Int32Array): string[] {
    this.warm(places);
    let joined = Buffer.allocUnsafe(places.length * 64);
    let view = new DataView(joined.buffer, joined.byteOffset, joined.length);
    let end = 0;
    for (const place of places) {
      const words = this.chunks[place >>> CHUNK_BITS]!;
      for (let at = place & (CHUNK_WORDS - 1), word = -1; word >>> 24 !== 0;) {
        if (end + 4 > joined.length) {
          joined = Buffer.concat([joined], joined.length * 2);
          view = new DataView(joined.buffer, joined.byteOffset, joined.length);
        }
        view.setInt32(end, (word = words[at++]!), true);
        end += Math.min(4, 5 - (Math.clz32(word) >>> 3));
      }
    }
    const texts: string[] = [];
    for (let start = 0; start < end;) start = decodeRun(joined, start, end, texts);
    return texts;
  }

  private addChunk(atLeast: number): void {
    if (this.chunks.length === MAX_CHUNKS) {
      throw new ReferentError('limit-exceeded', 'One import holds at most 8 GB of distinct terms. Import it in parts.');
    }
    // A text larger than a chunk fills one of its own, so that every text starts within reach of a place.
    this.chunk = new Int32Array(Math.max(atLeast, Math.min(CHUNK_WORDS, 256 + this.chunk.length * 4)));
    this.chunks.push(this.chunk);
    this.used = 0;
  }
}

/** One character beyond Latin-1 would double the width of every text decoded with it, so runs are kept short. */
function decodeRun(joined: Buffer, start: number, end: number, texts: string[]): number {
  const runEnd = joined.indexOf(0, Math.min(start + 2048, end - 1));
  for (const text of joined.toString(undefined, start, runEnd).split('\0')) texts.push(text);
  return runEnd + 1;
}
