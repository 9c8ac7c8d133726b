import Bunzip from 'seek-bzip';
import { peek } from './peek.js';

/** More than a compressed block takes. The decoder cannot wait for input, so a whole block must be at hand. */
const BLOCK_BYTES = 2 ** 21;
const CHUNK_BYTES = 256 * 1024;

class BlockInput {
  #buffer: Uint8Array = new Uint8Array();
  #offset = 0;
  #whole = false;

  constructor(private readonly source: AsyncIterator<Uint8Array>) {}

  /** Returns whether any input is left. */
  async fill(): Promise<boolean> {
    if (!this.#whole && this.#buffer.length - this.#offset < BLOCK_BYTES) {
      const { head, whole } = await peek({ [Symbol.asyncIterator]: () => this.source }, BLOCK_BYTES);
      this.#buffer = Buffer.concat([this.#buffer.subarray(this.#offset), head]);
      this.#offset = 0;
      this.#whole = whole;
    }
    return this.#offset < this.#buffer.length;
  }

  readByte(): number {
    if (this.#offset === this.#buffer.length) throw new Error('unexpected end of file');
    return this.#buffer[this.#offset++]!;
  }

  read(target: Uint8Array, offset: number, length: number): number {
    for (let index = 0; index < length; index++) target[offset + index] = this.readByte();
    return length;
  }
}

class BlockOutput {
  #full: Uint8Array[] = [];
  #chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  #length = 0;

  writeByte(byte: number): void {
    if (this.#length === this.#chunk.length) {
      this.#full.push(this.#chunk);
      this.#chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      this.#length = 0;
    }
    this.#chunk[this.#length++] = byte;
  }

  take(): Uint8Array[] {
    const chunks = [...this.#full.splice(0), this.#chunk.subarray(0, this.#length)];
    this.#chunk = this.#chunk.subarray(this.#length);
    this.#length = 0;
    return chunks;
  }
}

/** One block at a time, so that memory stays bounded whatever the file expands to. */
export async function* decompress(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const source = bytes[Symbol.asyncIterator]();
  const input = new BlockInput(source);
  const output = new BlockOutput();
  try {
    while (await input.fill()) {
      const stream = new Bunzip(input, output);
      while (stream._init_block()) {
        stream._read_bunzip();
        yield* output.take();
        await input.fill();
      }
      if (stream.reader.read(32) >>> 0 !== stream.streamCRC) throw new Error('wrong checksum');
    }
  } finally {
    await source.return?.();
  }
}
