import { IntList } from './int-list.js';
import { copyBytes, findByte, type Span, textOf, viewOf } from './spans.js';

const RUN_BYTES = 2048;

/** A growing list of texts in one buffer, as UTF-8 with a NUL after each. */
export class TextList {
  view: DataView;
  /** Where the next text starts. */
  end = 0;
  private bytes: Buffer;
  private readonly starts = new IntList();

  constructor(capacity = 256) {
    this.view = viewOf((this.bytes = Buffer.allocUnsafe(capacity)));
    this.starts.push(0);
  }

  static of(texts: readonly string[]): TextList {
    // One call encodes them all.
    const joined = `${texts.join('\0')}\0`;
    const list = new TextList(Buffer.byteLength(joined) + 1);
    const end = list.bytes.write(joined);
    while (list.end < end) list.close(findByte(list.view, 0, list.end, end));
    if (list.length === texts.length) return list;
    // Some hold a NUL themselves.
    list.clear();
    for (const text of texts) list.pushText(text);
    return list;
  }

  get length(): number {
    return this.starts.length - 1;
  }

  /** Makes room for so many bytes from `end` on, for a caller that writes to `view` itself and then calls `close`. */
  reserve(count: number): void {
    const needed = this.end + count + 1;
    if (needed <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(Math.max(needed, this.bytes.length * 2));
    this.bytes.copy(larger, 0, 0, this.end);
    this.view = viewOf((this.bytes = larger));
  }

  /** Ends the text that was written up to here. */
  close(end: number): void {
    this.view.setUint8(end, 0);
    this.starts.push((this.end = end + 1));
  }

  /** Adds the text that two pieces make. */
  pushJoined(
    head: DataView,
    headStart: number,
    headEnd: number,
    rest: DataView,
    restStart: number,
    restEnd: number,
  ): void {
    this.reserve(headEnd - headStart + restEnd - restStart);
    this.close(
      copyBytes(this.view, copyBytes(this.view, this.end, head, headStart, headEnd), rest, restStart, restEnd),
    );
  }

  pushText(text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.close(this.end + this.bytes.write(text, this.end));
  }

  /** It is good until the list is cleared. */
  span(index: number): Span {
    return { view: this.view, start: this.starts.data[index]!, end: this.starts.data[index + 1]! - 1 };
  }

  spans(): Span[] {
    const spans: Span[] = [];
    while (spans.length < this.length) spans.push(this.span(spans.length));
    return spans;
  }

  startOf(index: number): number {
    return this.starts.data[index]!;
  }

  lengthOf(index: number): number {
    return this.starts.data[index + 1]! - 1 - this.starts.data[index]!;
  }

  text(index: number): string {
    return this.bytes.toString(undefined, this.starts.data[index], this.starts.data[index + 1]! - 1);
  }

  texts(): string[] {
    return splitTexts(this.values());
  }

  values(): Buffer {
    return this.bytes.subarray(0, this.end);
  }

  clear(): void {
    this.end = 0;
    this.starts.length = 1;
  }
}

/**
 * Decodes the `values` of a list many texts to a call, which costs less than a call for each. One character beyond
 * Latin-1 would double the width of every text decoded with it, so the runs are short.
 */
export function splitTexts(bytes: Buffer): string[] {
  const texts: string[] = [];
  for (let start = 0, end: number; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(0, Math.min(start + RUN_BYTES, bytes.length - 1));
    for (const text of bytes.toString(undefined, start, end).split('\0')) texts.push(text);
  }
  return texts;
}

/** Like `textOf` for each, and faster. */
export function textsOfSpans(spans: Span[]): string[] {
  const list = new TextList(spans.length * 64 + 1);
  for (const { view, start, end } of spans) list.pushJoined(view, start, end, view, end, end);
  const texts = list.texts();
  // Some hold a NUL themselves.
  return texts.length === spans.length ? texts : spans.map(textOf);
}
