import { Decompress } from 'fzstd';
import { LIMITS, mebibytes } from '../../limits.js';

/** The decoder expands all that it is given at once, and four bytes can stand for 128 KiB. */
const SLICE_BYTES = 1024;

export async function* decompress(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => {
    // The decoder accepts a 2 GiB window, and first touches that memory after this call.
    const windowBytes = (decoder as unknown as { s?: { e?: number } }).s?.e ?? 0;
    if (windowBytes > LIMITS.zstdWindowBytes) {
      throw new RangeError(`its window is over the limit of ${mebibytes(LIMITS.zstdWindowBytes)}`);
    }
    blocks.push(block);
  });
  for await (const chunk of bytes) {
    for (let offset = 0; offset < chunk.length; offset += SLICE_BYTES) {
      decoder.push(chunk.subarray(offset, offset + SLICE_BYTES));
      if (blocks.length > 0) yield* blocks.splice(0);
    }
  }
  decoder.push(new Uint8Array(), true);
  yield* blocks;
}
