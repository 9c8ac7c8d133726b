import type { ReadHooks, ReadOptions, StatementBatch } from '../types.js';

export interface ReaderContext {
  /** Labels rejections and errors. */
  name: string;
  /** The real path, for a file (an archive entry adds `/` and its name). */
  path?: string;
  /** What relative IRIs resolve against: the option, else a file's own URL. */
  base?: string;
  options: ReadOptions;
  hooks: ReadHooks;
}

/** Reads one decompressed document. Chunks may end anywhere, and are never overwritten. */
export type Reader = (bytes: AsyncIterable<Uint8Array>, context: ReaderContext) => AsyncIterable<StatementBatch>;
