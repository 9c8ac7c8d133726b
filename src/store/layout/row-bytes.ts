import { copyBytes, type Span, viewOf } from '../../collections/spans.js';
import { damaged } from './pages.js';

export const MAX_VARINT_BYTES = 5;
const SLAB_BYTES = 1 << 18;

/** Makes binary rows. They are cut from shared slabs, to spare an allocation each. */
export class RowWriter {
  private slab = new Uint8Array(0);
  private view = viewOf(this.slab);
  private start = 0;
  private end = 0;

  /** Starts a row of at most so many bytes. */
  begin(room: number): void {
    if (this.end + room > this.slab.length) {
      this.view = viewOf((this.slab = new Uint8Array(Math.max(room, SLAB_BYTES))));
      this.end = 0;
    }
    this.start = this.end;
  }

  byte(value: number): void {
    this.slab[this.end++] = value;
  }

  /** A signed 32-bit integer, in as few bytes as it needs. */
  varint(value: number): void {
    const { slab } = this;
    let { end } = this;
    let rest = (value << 1) ^ (value >> 31);
    for (; (rest & ~127) !== 0; rest >>>= 7) slab[end++] = rest | 128;
    slab[end++] = rest;
    this.end = end;
  }

  fixed(value: number, width: 2 | 4): void {
    if (width === 2) this.view.setUint16(this.end, value, true);
    else this.view.setInt32(this.end, value, true);
    this.end += width;
  }

  bytes(source: DataView, start: number, end: number): void {
    this.end = copyBytes(this.view, this.end, source, start, end);
  }

  /** Its length, then its bytes. */
  span({ view, start, end }: Span): void {
    this.varint(end - start);
    this.bytes(view, start, end);
  }

  finish(): Uint8Array {
    return this.slab.subarray(this.start, this.end);
  }

  finishAsSpan(): Span {
    return { view: this.view, start: this.start, end: this.end };
  }
}

export class RowReader {
  private at = 0;
  private view: DataView | undefined = undefined;

  constructor(private readonly row: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.row.length;
  }

  varint(): number {
    const { row } = this;
    let { at } = this;
    let byte = row[at++]!;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = row[at++]!;
      value |= (byte & 127) << shift;
    }
    this.reach(at);
    return (value >>> 1) ^ -(value & 1);
  }

  span(): Span {
    const length = this.varint();
    this.reach(this.at + length);
    return { view: (this.view ??= viewOf(this.row)), start: this.at - length, end: this.at };
  }

  private reach(at: number): void {
    if (at < this.at || at > this.row.length) throw damaged('A row of the registry is cut short');
    this.at = at;
  }
}
