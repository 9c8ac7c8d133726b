import { firstMarked, marksOf, SPACES, viewOf } from './spans.js';

const SLAB_BYTES = 1 << 18;

const WORD_BYTES = Float64Array.BYTES_PER_ELEMENT;

/** A text that is written often. It is copied eight bytes at a time, as doubles: no eight bytes of UTF-8 are a NaN. */
export class Phrase {
  readonly length: number;
  readonly words: Float64Array;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    const bytes = Buffer.from(text + '\0'.repeat(WORD_BYTES));
    this.words = Float64Array.from({ length: Math.ceil(this.length / WORD_BYTES) }, (_, word) =>
      bytes.readDoubleLE(word * WORD_BYTES),
    );
  }
}

/** Puts UTF-8 text together from pieces, with no string in between. What is taken is cut from shared slabs. */
export class ByteWriter {
  private slab: Buffer = Buffer.alloc(0);
  private view = viewOf(this.slab);
  private start = 0;
  private end = 0;

  /** Of what has not been taken. */
  get length(): number {
    return this.end - this.start;
  }

  phrase({ length, words }: Phrase): this {
    this.reserve(length + WORD_BYTES);
    const { view, end } = this;
    for (let word = 0; word < words.length; word++) view.setFloat64(end + word * WORD_BYTES, words[word]!, true);
    this.end = end + length;
    return this;
  }

  /** A text up to its first space, which is before `limit` and whose place it gives. It may read three bytes past that. */
  toSpace(source: DataView, from: number, limit: number): number {
    this.reserve(limit - from + 4);
    const { view } = this;
    for (let at = from, to = this.end; ; at += 4, to += 4) {
      const word = source.getInt32(at, true);
      view.setInt32(to, word, true);
      const spaces = marksOf(word, SPACES);
      if (spaces === 0) continue;
      this.end = to + firstMarked(spaces);
      return at + firstMarked(spaces);
    }
  }

  /** For a few characters, which are copied sooner than a call encodes them. */
  ascii(text: string): this {
    this.reserve(text.length);
    const { slab, end } = this;
    for (let at = 0; at < text.length; at++) slab[end + at] = text.charCodeAt(at);
    this.end = end + text.length;
    return this;
  }

  text(text: string): this {
    this.reserve(Buffer.byteLength(text));
    this.end += this.slab.write(text, this.end);
    return this;
  }

  /** All that was written since the last call. */
  take(): Uint8Array {
    return this.slab.subarray(this.start, (this.start = this.end));
  }

  private reserve(count: number): void {
    if (this.end + count > this.slab.length) this.grow(count);
  }

  private grow(count: number): void {
    const slab = Buffer.allocUnsafeSlow(Math.max(SLAB_BYTES, 2 * (this.length + count)));
    this.end = this.slab.copy(slab, 0, this.start, this.end);
    this.start = 0;
    this.view = viewOf((this.slab = slab));
  }
}
