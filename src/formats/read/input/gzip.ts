import { pipeline } from 'node:stream';
import { createGunzip, gunzipSync, type Gunzip } from 'node:zlib';
import { peek } from './peek.js';

/** Below this, setting up a stream costs more than decompressing. */
const SMALL_BYTES = 16 * 1024;
const CHUNK_BYTES = 256 * 1024;

/** Zeros after the last member are padding. */
const lengthWithoutPadding = (bytes: Uint8Array): number => bytes.findLastIndex((byte) => byte !== 0) + 1;

export async function* decompress(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { head, whole, bytes } = await peek(source, SMALL_BYTES);
  if (whole) {
    const { buffer, engine } = gunzipSync(head, { info: true }) as unknown as { buffer: Buffer; engine: Gunzip };
    assertConsumed(engine, lengthWithoutPadding(head));
    yield buffer;
    return;
  }

  let dataEnd = 0;
  async function* measured(): AsyncGenerator<Uint8Array> {
    let offset = 0;
    for await (const chunk of bytes) {
      const length = lengthWithoutPadding(chunk);
      if (length > 0) dataEnd = offset + length;
      offset += chunk.length;
      yield chunk;
    }
  }
  // A failure anywhere in the pipeline destroys its last stream, and so is thrown by reading that.
  const engine = pipeline(measured, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  yield* engine;
  assertConsumed(engine, dataEnd);
}

/** zlib stops without a word at bytes that begin no further member. */
function assertConsumed(engine: Gunzip, dataEnd: number): void {
  if (engine.bytesWritten < dataEnd) throw new Error('other data follows the compressed data');
}
