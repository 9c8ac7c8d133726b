import { viewOf } from './spans.js';

const SLAB_BYTES = 1 << 18;

const WORD_BYTES = Float64Array.BYTES_PER_ELEMENT;

/** A text that is written often. It is copied eight bytes at a time, as doubles: no eight bytes of UTF-8 are a NaN. */
export class Phrase {
  readonly length: number;
  private readonly words: Float64Array;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    const bytes = Buffer.from(text + '\0'.repeat(WORD_BYTES));
    this.words = Float64Array.from({ length: Math.ceil(this.length / WORD_BYTES) }, (_, word) =>
      bytes.readDoubleLE(word * WORD_BYTES),
    );
  }

  /** Gives where the copy ends. It may write up to seven bytes past that. */
  copyTo(view: DataView, at: number): number {
    const { words } = this;
    for (let word = 0; word < words.length; word++) view.setFloat64(at + word * WORD_BYTES, words[word]!, true);
    return at + this.length;
  }
}

/** Puts UTF-8 text together from pieces, with no string in between. What is taken is cut from shared slabs. */
export class ByteWriter {
  private slab: Buffer = Buffer.alloc(0);
  protected view = viewOf(this.slab);
  private start = 0;
  protected end = 0;

  /** Of what has not been taken. */
  get length(): number {
    return this.end - this.start;
  }

  phrase(phrase: Phrase): this {
    this.reserve(phrase.length + WORD_BYTES);
    this.end = phrase.copyTo(this.view, this.end);
    return this;
  }

  /** For a few characters, which are copied sooner than a call encodes them. */
  ascii(text: string): this {
    this.reserve(text.length);
    this.end += text.length;
    return this.overwrite(this.length - text.length, text);
  }

  /** Replaces characters that were written when `length` was `place`. */
  overwrite(place: number, text: string): this {
    const { slab, start } = this;
    for (let at = 0; at < text.length; at++) slab[start + place + at] = text.charCodeAt(at);
    return this;
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.slab.set(bytes, this.end);
    this.end += bytes.length;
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

  /** Makes room for so many more bytes. A caller that can guess its total spares the copying. */
  reserve(count: number): void {
    if (this.end + count > this.slab.length) this.grow(count);
  }

  private grow(count: number): void {
    const slab = Buffer.allocUnsafeSlow(Math.max(SLAB_BYTES, 2 * this.length + count));
    this.end = this.slab.copy(slab, 0, this.start, this.end);
    this.start = 0;
    this.view = viewOf((this.slab = slab));
  }
}
