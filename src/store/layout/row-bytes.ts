import { copyBytes, type Span, viewOf } from '../../collections/spans.js';
import { damaged } from './pages.js';

export const MAX_VARINT_BYTES = 5;
const SLAB_BYTES = 1 << 18;

export const cutShort = (): Error => damaged('A row of the registry is cut short');

/**
 * Seven bits to a byte, least first, with the top bit set in all but the last. Lengths vary at random, and a processor
 * guesses wrong at the end of a loop over bytes, so this writes four at once. It gives where the number ends.
 */
function putVarint(view: DataView, at: number, value: number): number {
  const bits = (value << 1) ^ (value >> 31);
  const word = (bits & 0x7f) | ((bits << 1) & 0x7f00) | ((bits << 2) & 0x7f0000) | ((bits << 3) & 0x7f000000);
  if (bits >>> 28 !== 0) {
    view.setInt32(at, word | 0x80808080, true);
    view.setUint8(at + 4, bits >>> 28);
    return at + 5;
  }
  const more = ((31 - Math.clz32(bits | 1)) / 7) | 0;
  view.setInt32(at, word | (0x808080 >>> (24 - more * 8)), true);
  return at + more + 1;
}

/** Makes binary rows. They are cut from shared slabs, to spare an allocation each. */
export class RowWriter {
  private slab = new Uint8Array(0);
  private view = viewOf(this.slab);
  /** The same memory. A row is cut from the plain array, which is quicker. */
  private buffer = Buffer.from(this.slab.buffer);
  private start = 0;
  private end = 0;

  /** Starts a row of at most so many bytes. */
  begin(room: number): void {
    if (this.end + room > this.slab.length) {
      this.view = viewOf((this.slab = new Uint8Array(Math.max(room, SLAB_BYTES))));
      this.buffer = Buffer.from(this.slab.buffer);
      this.end = 0;
    }
    this.start = this.end;
  }

  byte(value: number): void {
    this.slab[this.end++] = value;
  }

  /** A signed 32-bit integer, in as few bytes as it needs. */
  varint(value: number): void {
    this.end = putVarint(this.view, this.end, value);
  }

  /** Each of a range of values as its difference from the one `step` before it. The first `step` stay as they are. */
  differences(values: Int32Array, from: number, to: number, step: number): void {
    const { view } = this;
    let { end } = this;
    for (let at = from; at < to; at++)
      end = putVarint(view, end, at < from + step ? values[at]! : (values[at]! - values[at - step]!) | 0);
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

  text(text: string): void {
    this.end += this.buffer.write(text, this.end);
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

const single = new Int32Array(1);

export class RowReader {
  private at = 0;
  private view: DataView | undefined = undefined;

  constructor(private readonly row: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.row.length;
  }

  /** How many bytes are left. */
  get rest(): number {
    return this.row.length - this.at;
  }

  varint(): number {
    this.sums(single, 1);
    return single[0]!;
  }

  /** Reads what `differences` wrote, until `values` is full or the row ends. It gives how many it read. */
  sums(values: Int32Array, step: number): number {
    const { row } = this;
    let { at } = this;
    let count = 0;
    do {
      let byte = row[at++]!;
      let bits = byte & 127;
      for (let shift = 7; byte > 127; shift += 7) {
        byte = row[at++]!;
        bits |= (byte & 127) << shift;
      }
      values[count] = ((bits >>> 1) ^ -(bits & 1)) + (count < step ? 0 : values[count - step]!);
    } while (++count < values.length && at < row.length);
    this.reach(at);
    return count;
  }

  span(): Span {
    const length = this.varint();
    this.reach(this.at + length);
    return { view: (this.view ??= viewOf(this.row)), start: this.at - length, end: this.at };
  }

  private reach(at: number): void {
    if (at < this.at || at > this.row.length) throw cutShort();
    this.at = at;
  }
}
