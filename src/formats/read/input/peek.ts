export interface Peeked {
  /** At least the bytes asked for, unless there are fewer. */
  head: Buffer;
  /** The head is all there is. */
  whole: boolean;
  /** Everything, the head included. */
  bytes: AsyncIterable<Uint8Array>;
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

const joinChunks = (chunks: Uint8Array[]): Buffer =>
  chunks.length === 1 ? asBuffer(chunks[0]!) : Buffer.concat(chunks);

export async function peek(source: AsyncIterable<Uint8Array>, length: number): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  let whole = false;
  for (let size = 0; size < length && !whole;) {
    const next = await iterator.next();
    if (next.done) whole = true;
    else size += chunks[chunks.push(next.value) - 1]!.length;
  }
  const head = joinChunks(chunks);
  let unread = head.length > 0;
  const replay: AsyncIterator<Uint8Array> = {
    next() {
      if (!unread) return whole ? Promise.resolve({ done: true, value: undefined }) : iterator.next();
      unread = false;
      return Promise.resolve({ value: head });
    },
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return { head, whole, bytes: { [Symbol.asyncIterator]: () => replay } };
}
