import { Thread } from '../../threads/thread.js';
import { unpack } from '../packed-rows.js';
import type { Connection } from './connection.js';

/** How much may wait for the thread, in roughly bytes. */
const MAX_BACKLOG = 64_000_000;

type Reading =
  'get' | 'scan' | 'cover' | 'joinedClusters' | 'names' | 'namesBetween' | 'spellings' | 'isSound' | 'readFormat';
type Writing = 'put' | 'delete' | 'clear' | 'putNames' | 'putSpellings' | 'discard' | 'createTables' | 'emptyLog';
export type Call = [method: Reading | Writing | 'run' | 'rollback' | 'close', ...parameters: unknown[]];

export interface ThreadSetup {
  path: string;
  settings: string;
}

/** The way to a connection, on this thread or another. Calls take effect in order. */
export interface Channel {
  ask(call: Call): unknown;
  /** May return before the call is done. If it fails, so does every later call but a rollback. */
  tell(call: Call, size: number): unknown;
}

export function perform(connection: Connection, [method, ...parameters]: Call): unknown {
  return (connection[method] as (...all: unknown[]) => unknown).apply(connection, parameters);
}

export function directChannel(connection: Connection): Channel {
  const ask = (call: Call): unknown => perform(connection, call);
  return { ask, tell: ask };
}

/** Lets SQLite store one batch while the caller works out the next. */
export class ThreadChannel implements Channel {
  private readonly thread: Thread<Call, unknown>;
  private readonly backlog: { done: Promise<unknown>; size: number }[] = [];
  private backlogSize = 0;

  constructor(setup: ThreadSetup) {
    this.thread = new Thread('store/sqlite/writer-thread.js', setup);
  }

  ask(call: Call): Promise<unknown> {
    return this.thread.ask(call).then(unpack);
  }

  async tell(call: Call, size: number): Promise<void> {
    this.backlog.push({ done: this.thread.ask(call), size });
    for (this.backlogSize += size; this.backlogSize > MAX_BACKLOG;) {
      const oldest = this.backlog.shift()!;
      this.backlogSize -= oldest.size;
      await oldest.done;
    }
  }

  /** The connection closes first, which also undoes what it has not committed. */
  async close(): Promise<void> {
    await this.ask(['close']).catch(() => {});
    await this.thread.end();
  }
}
