import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { ReferentError } from '../../common/errors.js';
import {
  type Backend,
  type BackendTransaction,
  DEFAULT_WRITE_TIMEOUT,
  type Lookup,
  type Snapshot,
  type StoreOptions,
} from '../contract.js';
import { whileBusy } from '../while-busy.js';
import { type Call, type Channel, directChannel, ThreadChannel } from './channel.js';
import { Connection } from './connection.js';
import { storageFailure } from './failures.js';
import { createRegistry, formatOf } from './schema.js';
import { Session } from './session.js';
import { Semaphore } from '../../threads/semaphore.js';

const IDLE_READERS = 8;
const LOCK_RETRY_MS = 10;
// Snapshots are not mapped: one that scans the file would count all of it as the process's memory.
const MAPPED = 'PRAGMA mmap_size = 2000000000';
const READER_SETTINGS = 'PRAGMA query_only = ON';
// The write lock is awaited between tries, since SQLite's own waiting would stop the event loop.
const WRITER_SETTINGS = 'PRAGMA busy_timeout = 0; PRAGMA journal_size_limit = 16000000';

const OTHER_FOLDER = 'Name another folder in TMPDIR.';

const throwawayFolders = new Set<string>();

function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  throwawayFolders.delete(folder);
  if (throwawayFolders.size === 0) process.off('exit', removeThrowawayFolders);
}

function removeThrowawayFolders(): void {
  throwawayFolders.forEach(removeFolder);
}

function newFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'referent-'));
  } catch (cause) {
    const problem = `A temporary registry could not be made in ${tmpdir()} (${(cause as Error).message}).`;
    throw new ReferentError('storage-unavailable', `${problem} ${OTHER_FOLDER}`, {}, { cause });
  }
}

const inodeOf = (path: string): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;

export function openSqliteStore(location: string, options: StoreOptions): Backend {
  if (location !== ':memory:') return new SqliteStore(resolve(location), options);
  // SQLite's own in-memory database has one connection, whose readers would see half of a write.
  const folder = newFolder();
  if (throwawayFolders.size === 0) process.on('exit', removeThrowawayFolders);
  throwawayFolders.add(folder);
  return new SqliteStore(join(folder, 'memory.db'), { ...options, create: true }, folder);
}

class SqliteStore implements Backend {
  readonly format: number;
  /** A lookup holds the thread until it has every row. */
  readonly hashesPerLookup = 250;
  private readonly connections = new Set<Connection>();
  private readonly idleReaders: Connection[] = [];
  private readonly lookups: Connection;
  private readonly inode: bigint | undefined;
  private readonly writes = new Semaphore();
  private writer: Connection | undefined;
  private bulkWriter: ThreadChannel | undefined;

  constructor(
    readonly location: string,
    private readonly options: StoreOptions,
    private readonly throwawayFolder?: string,
  ) {
    const create = options.create ?? !options.readOnly;
    const missing = (): ReferentError =>
      new ReferentError(
        'no-registry',
        `There is no registry at ${location}. Import or register something to make one.`,
      );
    if (!create && !existsSync(location)) throw missing();
    if (!existsSync(dirname(location))) {
      throw new ReferentError('storage-unavailable', `The folder of ${location} does not exist.`);
    }
    try {
      this.lookups = new Connection(location, !create);
      this.connections.add(this.lookups);
      const found = formatOf(this.lookups.database, location);
      if (!found && !create) throw missing();
      this.format = found || createRegistry(this.lookups.database, location);
      this.lookups.database.exec(`${READER_SETTINGS}; ${MAPPED}`);
      // Later connections must reach this file, wherever a symbolic link leads by then.
      this.location = realpathSync(location);
      this.inode = inodeOf(location);
    } catch (error) {
      void this.close();
      throw storageFailure(error, location);
    }
  }

  async lookup(hashes: readonly number[]): Promise<Lookup> {
    try {
      return this.lookups.lookup(hashes);
    } catch (error) {
      throw this.failure(error);
    }
  }

  async snapshot(): Promise<Snapshot> {
    try {
      if (!this.options.readOnly) this.assertInPlace();
      const reader = this.idleReaders.pop() ?? this.connect(READER_SETTINGS);
      reader.run('BEGIN');
      return this.session(directChannel(reader), () => {
        if (this.idleReaders.length < IDLE_READERS) this.idleReaders.push(reader);
        else this.disconnect(reader);
      });
    } catch (error) {
      throw this.failure(error);
    }
  }

  async begin({ bulk = false, frugal = false } = {}): Promise<BackendTransaction> {
    return this.startWriting(['run', 'BEGIN IMMEDIATE'], bulk && !frugal);
  }

  async reclaim(): Promise<void> {
    for (const call of [['run', 'VACUUM'], ['emptyLog']] as Call[])
      await (await this.startWriting(call, true)).release();
  }

  async close(): Promise<void> {
    if (this.bulkWriter) await this.closeBulkWriter();
    for (const connection of this.connections) this.disconnect(connection);
    if (this.throwawayFolder) removeFolder(this.throwawayFolder);
  }

  /** Waits for its turn, and makes a call that needs the write lock. */
  private async startWriting(call: Call, bulk: boolean): Promise<Session> {
    if (this.options.readOnly) throw new ReferentError('read-only', `${this.location} was opened read-only.`);
    const deadline = Date.now() + (this.options.writeTimeout ?? DEFAULT_WRITE_TIMEOUT);
    const leave = await this.writes.enter(deadline);
    const end = async (): Promise<void> => {
      await this.closeBulkWriter();
      leave();
    };
    const start = async (): Promise<Session> => {
      this.assertInPlace();
      const channel = this.writerChannel(bulk);
      await channel.ask(call);
      return this.session(channel, end);
    };
    try {
      return await whileBusy(deadline, LOCK_RETRY_MS, () =>
        start().catch((error) => Promise.reject(this.failure(error))),
      );
    } catch (error) {
      await end();
      throw error;
    }
  }

  /** A write to a file that has been deleted succeeds, and is lost when the process ends. */
  private assertInPlace(): void {
    if (inodeOf(this.location) === this.inode) return;
    const problem = `${this.location} was moved, deleted or replaced while it was open.`;
    throw new ReferentError('storage-unavailable', `${problem} Open it again, or restart the server.`);
  }

  private session(channel: Channel, onEnd: () => unknown): Session {
    return new Session(channel, (error) => this.failure(error), onEnd);
  }

  private writerChannel(bulk: boolean): Channel {
    const mapping = this.options.memory === undefined ? MAPPED : '';
    const settings = `PRAGMA synchronous = ${this.throwawayFolder ? 'OFF' : 'FULL'}; ${WRITER_SETTINGS}; ${mapping}`;
    if (bulk && this.connections.size > 0)
      return (this.bulkWriter ??= new ThreadChannel({ path: this.location, settings }));
    return directChannel((this.writer ??= this.connect(settings)));
  }

  private async closeBulkWriter(): Promise<void> {
    const { bulkWriter } = this;
    this.bulkWriter = undefined;
    await bulkWriter?.close();
  }

  private failure(error: unknown): unknown {
    if (this.connections.size === 0) return new ReferentError('storage-unavailable', 'The registry has been closed.');
    const failure = storageFailure(error, this.location);
    if (this.throwawayFolder && failure instanceof ReferentError && failure.code === 'storage-full')
      failure.message += ` ${OTHER_FOLDER}`;
    return failure;
  }

  private connect(settings: string): Connection {
    if (this.connections.size === 0) throw new Error('closed');
    const connection = new Connection(this.location, true);
    this.connections.add(connection);
    connection.database.exec(settings);
    return connection;
  }

  private disconnect(connection: Connection): void {
    this.connections.delete(connection);
    connection.close();
  }
}
