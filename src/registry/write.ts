import { Triples } from '../collections/triples.js';
import type { Config } from '../identity/config.js';
import { EPOCH_KEY, type Row } from '../store/contract.js';
import type { Difference } from '../store/layout/triple-set.js';
import { abortable } from './abortable.js';
import { describeConflicts } from './review/conflicts.js';
import { type Database, stampOf } from './database.js';
import { appendToFeed } from './review/feed.js';
import { applyChange } from './index/apply-change.js';
import { EventLog } from './index/event-log.js';
import { EFFECTS_SHOWN, Journal } from './index/journal.js';
import { NO_HISTORY, readHistory, rebuild } from './index/rebuild.js';
import { Settings } from './index/settings.js';
import { CONFIG_KEY, STATE_KEY, STEMS_KEY } from './index/state.js';
import { Writer } from './index/view.js';
import type { Effects, WriteOptions } from './types.js';

/** From this size on, a write is announced to the store as a large one. */
export const BULK_STATEMENTS = 50_000;

export type Cause =
  'register' | 'unregister' | 'link' | 'unlink' | 'prefer' | 'import' | 'drop-source' | 'repair' | 'config' | 'rebuild';

/** One operation's transaction. It changes statements, or reindexes, at most once. */
export class Write {
  readonly journal: Journal;
  private changed = false;

  constructor(
    readonly writer: Writer,
    private readonly cause: Cause,
    private readonly dryRun: boolean,
  ) {
    this.journal = new Journal(cause === 'import');
  }

  /** Gives what really changed. */
  async apply({ added = new Triples(), removed = new Triples() }: Partial<Difference>): Promise<Difference> {
    const change = await applyChange(this.writer, { added: added.sort(), removed: removed.sort() }, this.journal);
    this.changed ||= change.added.length + change.removed.length > 0;
    return change;
  }

  configure(config: Config): void {
    this.writer.settings = new Settings(config);
    this.changed = true;
  }

  /** Under new settings, if any. The feed gets each change, unless the stored index is what is being mended. */
  async reindex(config?: Config): Promise<void> {
    const history = config ? await readHistory(this.writer) : NO_HISTORY;
    if (config) this.configure(config);
    await rebuild(this.writer, this.journal, history);
    this.changed = true;
  }

  async effects(): Promise<Effects> {
    const { merges, splits, preferred, conflicts, created } = this.journal;
    return {
      dryRun: this.dryRun,
      merges: this.journal.largestMerges(),
      splits: splits.largest(EFFECTS_SHOWN),
      preferredChanges: preferred.largest(EFFECTS_SHOWN),
      conflicts: await describeConflicts(
        this.writer,
        conflicts.slice(0, EFFECTS_SHOWN).map(({ note }) => note),
      ),
      totals: {
        merges: merges.length + created.clusters,
        splits: splits.length,
        preferredChanges: preferred.length,
        conflicts: conflicts.length,
      },
    };
  }

  /** Gives false if there is nothing to commit. */
  async save(): Promise<boolean> {
    if (!this.changed || this.dryRun) return false;
    const { writer } = this;
    const { state, settings, transaction } = writer;

    const rebuilt = new EventLog('rebuilt');
    rebuilt.add([]);
    await appendToFeed(writer, this.cause, this.cause === 'rebuild' ? [rebuilt] : this.journal.logs());
    state.nextTerm = writer.terms.nextId;
    state.version++;
    // New settings have no epoch. A new registry stores its defaults too,
    // so that a later release's cannot change its index.
    const storesSettings = settings.epoch === undefined || writer.clusters.stems !== settings.stems;
    const epoch = storesSettings ? Math.random().toString(36).slice(2) + state.version : settings.epoch!;
    const rows: Row<'meta'>[] = [
      [EPOCH_KEY, stampOf(epoch, state.version)],
      [STATE_KEY, JSON.stringify(state)],
    ];
    if (storesSettings)
      rows.push(
        [CONFIG_KEY, JSON.stringify(settings.config)],
        [STEMS_KEY, JSON.stringify(writer.clusters.stems.texts)],
      );
    await transaction.put('meta', rows);
    return true;
  }
}

/** Runs an operation as one transaction, which is committed only if the operation returns. */
export async function write<T>(
  database: Database,
  cause: Cause,
  { dryRun = false, signal, bulk }: WriteOptions & { bulk?: boolean },
  operation: (write: Write) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const begun = await database.store.begin({ bulk });
  const transaction = abortable(begun, signal);
  try {
    const writing = new Write(new Writer(transaction, ...(await database.load(transaction))), cause, dryRun);
    const result = await operation(writing);
    if (await writing.save()) await transaction.commit();
    return result;
  } finally {
    await begun.rollback();
  }
}
