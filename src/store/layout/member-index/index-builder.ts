import { HashEntries } from '../../../collections/hash-entries.js';
import { Thread } from '../../../threads/thread.js';

/** The parts of making an index that are mostly waiting for memory. */
export interface IndexBuilder {
  put(this: void, entries: Int32Array): Promise<unknown>;
  /** Zeroed memory for a chunk. Every call asks for the same length. */
  memory(length: number): Promise<Uint8Array>;
  table(): Promise<HashEntries>;
  end(): Promise<void>;
}

/** `length` is that of the table's slots. */
export function builderHere(length: number): IndexBuilder {
  const table = new HashEntries(new Int32Array(length));
  return {
    put: async (entries) => table.putAll(entries),
    memory: async (bytes) => new Uint8Array(bytes),
    table: async () => table,
    end: async () => {},
  };
}

/** Entries to put, a number of bytes to get, or nothing to get the table. */
export type BuilderRequest = Int32Array | number | undefined;

/** Another thread waits for the memory while this one reads on. */
export function builderOnThread(length: number): IndexBuilder {
  const thread = new Thread<BuilderRequest, ArrayBuffer>('store/layout/member-index/entries-thread.js', length);
  let next: Promise<ArrayBuffer> | undefined;
  return {
    // The entries are copied: once a thread has given memory away, V8 checks each of its reads of a typed array.
    put: (entries) => thread.ask(entries),
    async memory(bytes) {
      const ready = next;
      next = thread.ask(bytes);
      return new Uint8Array((await ready) ?? new ArrayBuffer(bytes));
    },
    table: async () => new HashEntries(new Int32Array(await thread.ask(undefined))),
    end: () => thread.end(),
  };
}
