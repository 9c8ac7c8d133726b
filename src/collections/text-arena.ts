import { ReferentError } from '../common/errors.js';
import { grown } from './int-list.js';
import { release } from './release.js';
import { SparseInts } from './sparse-ints.js';
import { TextList } from './text-list.js';
import { keepWarm, WARM_BATCH } from './warm.js';

/** An allocator keeps a freed chunk of up to 32 MB for itself, and gives a larger one back to the system. */
const CHUNK_BITS = 24;
const CHUNK_WORDS = 1 << CHUNK_BITS;
const MAX_CHUNKS = 1 << (31 - CHUNK_BITS);
/** Before a text's own words: a number of the caller's, then its model and how many words it takes from that. */
const HEADER_WORDS = 2;
const WORDS_WARMED = 4;
const MODEL_WORDS = 16;

const MODEL_BITS = 14;
/** A slot is chosen by these words, which in a URI are the start of its host. */
const SLOT_WORDS = 4;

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

/**
 * Texts as UTF-8 in large arrays outside the JavaScript heap, each known by its place, which is never 0. None holds a NUL.
 * A text leaves out the words that it shares with a model, an earlier text that starts alike, which halves a URI.
 * That takes 13% off the peak memory of an import of 2 million links, and costs no time.
 */
export class TextArena {
  private readonly chunks: Int32Array[] = [];
  private chunk = new Int32Array(0);
  private used = 0;
  /** The first words of each model. The first model is empty. */
  private models = new Int32Array(MODEL_WORDS);
  private modelCount = 1;
  private readonly modelsBySlot = new SparseInts();

  append(number: number, source: DataView, start: number, end: number): number {
    const model = this.modelFor(source, start, end);
    const whole = (end - start) >>> 2;
    let shared = 0;
    while (
      shared < Math.min(whole, MODEL_WORDS) &&
      this.models[model + shared] === source.getInt32(start + shared * 4, true)
    )
      shared++;
    const length = HEADER_WORDS + whole - shared + 1;
    if (this.used + length + WORDS_WARMED > this.chunk.length) this.addChunk(length + WORDS_WARMED);
    const { chunk } = this;
    const first = this.used + HEADER_WORDS;
    let to = first;
    chunk[first - 2] = number;
    chunk[first - 1] = (model << 8) | shared;
    for (let at = start + shared * 4; at + 4 <= end; at += 4) chunk[to++] = source.getInt32(at, true);
    chunk[to] = lastWord(source, start, end);
    this.used += length;
    return ((this.chunks.length - 1) << CHUNK_BITS) | first;
  }

  numberAt(place: number): number {
    return this.stored(place, -2);
  }

  wordAt(place: number, depth: number): number {
    const borrowed = this.stored(place, -1);
    const shared = borrowed & 255;
    return depth < shared ? this.models[(borrowed >>> 8) + depth]! : this.stored(place, depth - shared);
  }

  holds(place: number, source: DataView, start: number, end: number): boolean {
    const { models } = this;
    const chunk = this.chunks[place >>> CHUNK_BITS]!;
    let word = place & (CHUNK_WORDS - 1);
    const shared = chunk[word - 1]! & 255;
    if (shared * 4 > end - start) return false;
    let at = start;
    for (let model = chunk[word - 1]! >>> 8; at < start + shared * 4; at += 4)
      if (models[model++] !== source.getInt32(at, true)) return false;
    for (; at + 4 <= end; at += 4) if (chunk[word++] !== source.getInt32(at, true)) return false;
    return chunk[word] === lastWord(source, start, end);
  }

  /** The first word, from `depth` up to `limit`, in which two different texts differ. */
  firstDifference(a: number, b: number, depth: number, limit: number): number {
    const ofA = this.stored(a, -1);
    const ofB = this.stored(b, -1);
    let at = ofA >>> 8 === ofB >>> 8 ? Math.max(depth, Math.min(ofA & 255, ofB & 255, limit)) : depth;
    while (at < limit && this.wordAt(a, at) === this.wordAt(b, at)) at++;
    return at;
  }

  /** Reads ahead, for a caller about to read the texts in this range of a list. A place of 0 is passed over. */
  warm(places: Int32Array, from: number, to: number): void {
    const { chunks } = this;
    let read = 0;
    for (let i = from; i < to; i++) {
      const place = places[i]!;
      if (place === 0) continue;
      const chunk = chunks[place >>> CHUNK_BITS]!;
      read ^= chunk[(place & (CHUNK_WORDS - 1)) - HEADER_WORDS]! ^ chunk[(place & (CHUNK_WORDS - 1)) + WORDS_WARMED]!;
    }
    keepWarm(read);
  }

  /** It puts the number of each text in `numbers`, and stops once the list has `enoughBytes`. */
  list(places: Int32Array, numbers?: Int32Array, enoughBytes = Infinity): TextList {
    const list = new TextList(places.length * 64);
    for (let i = 0; i < places.length && list.end < enoughBytes; i++) {
      if (i % WARM_BATCH === 0) this.warm(places, i, Math.min(i + WARM_BATCH, places.length));
      this.copyTo(list, places[i]!);
      if (numbers) numbers[i] = this.numberAt(places[i]!);
    }
    return list;
  }

  discard(): void {
    release(...this.chunks);
  }

  private copyTo(list: TextList, place: number): void {
    const chunk = this.chunks[place >>> CHUNK_BITS]!;
    const first = place & (CHUNK_WORDS - 1);
    let last = first;
    while (chunk[last]! >>> 24 !== 0) last++;
    const model = chunk[first - 1]! >>> 8;
    const shared = chunk[first - 1]! & 255;
    list.reserve((shared + last - first + 1) * 4);
    const { view } = list;
    let at = list.end;
    for (let word = model; word < model + shared; word++, at += 4) view.setInt32(at, this.models[word]!, true);
    for (let word = first; word <= last; word++, at += 4) view.setInt32(at, chunk[word]!, true);
    list.close(at - (Math.clz32(chunk[last]!) >>> 3));
  }

  private stored(place: number, offset: number): number {
    return this.chunks[place >>> CHUNK_BITS]![(place & (CHUNK_WORDS - 1)) + offset]!;
  }

  /** Where in `models` the model for a text starts. The first text of each slot becomes its model. */
  private modelFor(source: DataView, start: number, end: number): number {
    if (end - start < SLOT_WORDS * 4) return 0;
    let hash = 0;
    for (let at = start; at < start + SLOT_WORDS * 4; at += 4)
      hash = Math.imul(hash ^ source.getInt32(at, true), 0x9e3779b1);
    const slot = hash >>> (32 - MODEL_BITS);
    let model = this.modelsBySlot.get(slot);
    if (model !== 0) return model;
    this.modelsBySlot.set(slot, (model = this.modelCount++ * MODEL_WORDS));
    if (model === this.models.length) this.models = grown(this.models, model + MODEL_WORDS);
    for (let word = 0; word < Math.min((end - start) >>> 2, MODEL_WORDS); word++)
      this.models[model + word] = source.getInt32(start + word * 4, true);
    return model;
  }

  private addChunk(atLeast: number): void {
    if (this.chunks.length === MAX_CHUNKS) {
      throw new ReferentError(
        'limit-exceeded',
        'One part of an import holds at most 8 GB of distinct terms. Give a smaller --memory.',
      );
    }
    // A text larger than a chunk fills one of its own, so that every text starts within reach of a place.
    this.chunk = new Int32Array(Math.max(atLeast, Math.min(CHUNK_WORDS, 256 + this.chunk.length * 4)));
    this.chunks.push(this.chunk);
    this.used = 0;
  }
}
