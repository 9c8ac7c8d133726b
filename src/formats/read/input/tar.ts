import { pipeline } from 'node:stream';
import { extract } from 'tar-stream';

const BLOCK_BYTES = 512;

export interface ArchiveEntry {
  name: string;
  isFile: boolean;
  bytes: AsyncIterable<Uint8Array>;
}

/** An archive that is cut between two entries shows it only by lacking a block of zeros at its end. */
async function* toClosingBlock(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let zeros = 0;
  for await (const chunk of bytes) {
    const last = chunk.findLastIndex((byte) => byte !== 0);
    zeros = (last < 0 ? zeros : 0) + chunk.length - 1 - last;
    yield chunk;
  }
  if (zeros < BLOCK_BYTES) throw new Error('it has no closing block');
}

/** Every entry but the folders. What is left unread of an entry is skipped when the next is asked for. */
export async function* archiveEntries(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<ArchiveEntry> {
  // The v7 format has no magic word. Each header's checksum is still verified.
  const archive = extract({ allowUnknownFormat: true } as Parameters<typeof extract>[0]);
  // A failure anywhere in the pipeline destroys its last stream, and so is thrown by reading that.
  pipeline(toClosingBlock(bytes), archive as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of archive) {
    const { name, type } = entry.header;
    const chunks = entry[Symbol.asyncIterator]() as AsyncIterator<Uint8Array>;
    // Without `return`, a reader that stops early does not destroy the archive.
    const content = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
    if (type !== 'directory') yield { name: name.replace(/^\.?\//, ''), isFile: type === 'file', bytes: content };
    while (!(await chunks.next()).done);
  }
}
