import { damaged } from './pages.js';

const MAX_VARINT_BYTES = 5;
const SLAB_BYTES = 1 << 18;

/** Signed 32-bit integers in as few bytes as they need. Rows are cut from shared slabs, to spare an allocation each. */
export class VarintWriter {
  private slab = new Uint8Array(0);
  private start = 0;
  private end = 0;

  /** Starts a row of at most `count` numbers. */
  begin(count: number): void {
    const room = count * MAX_VARINT_BYTES;
    if (this.end + room > this.slab.length) {
      this.slab = new Uint8Array(Math.max(room, SLAB_BYTES));
      this.end = 0;
    }
    this.start = this.end;
  }

  write(value: number): void {
    const { slab } = this;
    let { end } = this;
    let rest = (value << 1) ^ (value >> 31);
    for (; (rest & ~127) !== 0; rest >>>= 7) slab[end++] = rest | 128;
    slab[end++] = rest;
    this.end = end;
  }

  finish(): Uint8Array {
    return this.slab.subarray(this.start, this.end);
  }
}

export class VarintReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  read(): number {
    const { bytes } = this;
    let byte = bytes[this.at++]!;
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[this.at++]!;
      value |= (byte & 127) << shift;
    }
    if (this.at > bytes.length) throw damaged('A row of the registry is cut short');
    return (value >>> 1) ^ -(value & 1);
  }
}
