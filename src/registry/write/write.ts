import { type ReadonlyTuples, Tuples } from '../../collections/tuples.js';
import { type Config, UNINDEXED_SETTINGS } from '../../identity/config.js';
import type { Row, Transaction } from '../../store/contract.js';
import { unlessDamaged } from '../../store/damage.js';
import { CLUSTER_TABLES } from '../../store/layout/cluster-table.js';
import { triplesOf } from '../../store/layout/log-table.js';
import { NameFilter } from '../../store/layout/name-filter.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import type { AnyTable } from '../../store/tables.js';
import { abortable } from '../state/abortable.js';
import { leaveTombstones } from '../lookup/tombstones.js';
import { unfoundedAmong } from '../clustering/index.js';
import type { Database } from '../state/database.js';
import { compareRebuilt } from '../feed/index.js';
import type { Counters } from '../state/counters.js';
import { MemoryBudget, refuseIfTooLarge } from '../state/memory.js';
import { statementsPerPart, storedLoad } from '../state/part-size.js';
import { Policy } from '../state/policy.js';
import { RegistryState } from '../state/registry-state.js';
import type { Staging } from '../terms/index.js';
import type { Effects, WriteOptions } from '../types.js';
import { digestOfPart } from './confirmation.js';
import { EarlierIndex } from './earlier-index.js';
import { appendToLog, type Remarks, statementsOf, systemUser } from './log-entry.js';
import { type Cause, type EarlierParts, isBulk, type Outcome } from './outcome.js';
import { indexChange, storeStatements } from './pipeline.js';
import { rebuild } from './rebuild.js';
import { renamesTerms } from './renamed-terms.js';
import { assertConfirmed, effectsOf } from './report.js';
import { saveVersion } from './save-version.js';
import { settingChanges } from './setting-changes.js';
import { Workspace } from './workspace.js';
import { WriteFeed } from './write-feed.js';

/** Comparing more at once would take more memory, and no less time. */
const MOST_TERMS_COMPARED = 250_000;
const NO_DIFFERENCE: Difference = { added: new Tuples(), removed: new Tuples() };

/**
 * One operation's transaction. It changes statements, or reindexes, at most once in each part, and only a bulk write
 * has several parts. The log gets what it changed.
 */
export class Write {
  private readonly feed: WriteFeed;
  /** Terms from this one on are this write's own. */
  private readonly firstTerm: number;
  private newConfig: Config | undefined;
  /** `apply` must make the index anew under this. */
  private renamingConfig: Config | undefined;
  private changed = false;
  private stated = NO_DIFFERENCE;
  private earlierParts: EarlierParts | undefined;
  /** Of an import in parts: the repairs that lost their grounds in one part, which a later one may restore. */
  private doubtedRepairs: Tuples | undefined;
  private remarks: Remarks = {};
  private readonly earlierConfig: Config;
  private readonly by: string;

  constructor(
    private workspace: Workspace,
    private readonly cause: Cause,
    private readonly options: WriteOptions,
    readonly budget: MemoryBudget,
  ) {
    this.earlierConfig = workspace.state.policy.config;
    this.by = options.by ?? systemUser();
    this.firstTerm = workspace.counters.nextTerm;
    this.feed = new WriteFeed(cause, this.firstTerm);
  }

  /** The registry with what has been written so far. A new part or `reindex` puts another in its place. */
  get state(): RegistryState {
    return this.workspace.state;
  }

  /** Gives the staged statements by the ids of their terms, in the order that they came. They are not yet applied. */
  number(staging: Staging): Promise<Tuples> {
    return staging.store(this.workspace.intern, this.by);
  }

  /** Sorts `added` in place, and gives what really changed. */
  async apply({
    added = new Tuples(),
    removed = new Tuples(),
  }: {
    added?: Tuples;
    removed?: ReadonlyTuples;
  }): Promise<Difference> {
    const change = await storeStatements(
      this.workspace,
      { added: added.sort(), removed: removed.copy().sort() },
      this.doubtedRepairs,
    );
    this.stated = change.stated;
    if (!isBulk(this.cause)) this.remark({ restated: triplesOf(added.without(change.stated.added)) });
    this.changed ||= change.stated.added.length + change.stated.removed.length > 0;
    const { renamingConfig } = this;
    this.renamingConfig = undefined;
    if (renamingConfig) await this.reindex(renamingConfig);
    else {
      this.feed.moves = await indexChange(this.workspace, change, this.feed.clusterChanges);
      await leaveTombstones(this.state, change.stated.removed, this.workspace.transaction);
    }
    return change.stated;
  }

  /** Stores all that the write has in memory, so that it can apply more. */
  async endPart(): Promise<void> {
    const { feed, options } = this;
    const needsToken = options.dryRun || options.confirm !== undefined;
    this.earlierParts = {
      statements: await statementsOf(this.outcome),
      digest: (this.earlierParts?.digest ?? 0n) + (needsToken ? await digestOfPart(this.outcome) : 0n),
    };
    await feed.endPart(this.workspace);
    [this.stated, this.workspace] = [NO_DIFFERENCE, this.workspace.next(this.firstTerm)];
    this.budget.reclaim();
  }

  /** For a write that has done nothing yet, and is about to add so many terms in parts. It ends with `withdrawRepairs`. */
  async expectParts(count: number): Promise<void> {
    this.doubtedRepairs = new Tuples();
    const { transaction, counters } = this.workspace;
    const nameFilter = await NameFilter.of(transaction, counters.nextTerm, count, this.budget.room);
    this.workspace = this.workspace.next(this.firstTerm, nameFilter);
  }

  /** Removes the repairs that all the parts have left without grounds, and gives their number. */
  async withdrawRepairs(): Promise<number> {
    const doubted = this.doubtedRepairs;
    this.doubtedRepairs = undefined;
    if (!doubted?.length) return 0;
    await this.endPart();
    return (await this.apply({ removed: await unfoundedAmong(this.state, doubted.sort()) })).removed.length;
  }

  /** For a change that leaves the index as it is. It takes effect with the commit. */
  configure(config: Config): void {
    this.newConfig = config;
    this.changed = true;
  }

  /**
   * For new prefixes or URI synonyms that come with statements. Call it first, and then `apply`, which makes the index
   * anew if they change what a stored URI means.
   */
  async configureNames(config: Config): Promise<void> {
    const { state, transaction, counters } = this.workspace;
    const policy = new Policy(config, undefined, state.clusters.stems);
    if (await renamesTerms(state, policy)) this.renamingConfig = config;
    else this.workspace = new Workspace(transaction, counters, policy);
    this.changed = true;
  }

  /** For any change of settings. Gives whether the index was made anew. */
  async reconfigure(config: Config): Promise<boolean> {
    const changed = settingChanges(this.state.policy.config, config);
    const reindexes =
      changed.some(({ setting }) => !UNINDEXED_SETTINGS.includes(setting as keyof Config)) ||
      (await renamesTerms(this.state, new Policy(config)));
    if (reindexes) await this.reindex(config);
    else if (changed.length > 0) this.configure(config);
    return reindexes;
  }

  /** Adds to the write's entry in the log. */
  remark(remarks: Remarks): void {
    Object.assign(this.remarks, remarks);
  }

  /** For a row of `meta` that the index does not depend on. */
  async putMeta(row: Row<'meta'>): Promise<void> {
    await this.workspace.transaction.put('meta', [row]);
    this.changed = true;
  }

  /** Empties tables of the index that are too damaged for `reindex` to clear. */
  async discard(tables: AnyTable[]): Promise<void> {
    for (const table of tables) await this.workspace.transaction.discard(table);
  }

  /**
   * Under a new configuration, the feed gets each change. Without one, or if the stored index is damaged, it gets the
   * one event `rebuilt`.
   */
  async reindex(config?: Config): Promise<void> {
    const { state, transaction, counters } = this.workspace;
    const policy = config ? new Policy(config, undefined, state.clusters.stems) : state.policy;
    const earlier = new EarlierIndex(counters.nextKey);
    try {
      const indexed = new RegistryState(transaction, { ...counters, nextTerm: state.nodes.firstFresh }, state.policy);
      const compares = config !== undefined && (await unlessDamaged(earlier.read(indexed)));
      const spared = compares ? CLUSTER_TABLES : [];
      this.workspace = await rebuild({
        transaction,
        before: this.workspace.next().state,
        policy,
        budget: this.budget,
        spared,
      });
      this.feed.hasLostTrack = !(compares && (await unlessDamaged(this.compareWith(earlier))));
      if (compares) await earlier.deleteRows(transaction);
    } finally {
      earlier.close();
    }
    this.changed = true;
  }

  /**
   * For a change to the stored data that changes no answer, so the feed gets nothing. If `rewrite` gives true, the
   * index is made anew, and keeps no text of the old one.
   */
  async rewriteData(rewrite: (transaction: Transaction, counters: Counters) => Promise<boolean>): Promise<void> {
    const { state, transaction, counters } = this.workspace;
    this.changed = await rewrite(transaction, counters);
    if (this.changed)
      this.workspace = await rebuild({
        transaction,
        before: this.workspace.next().state,
        policy: new Policy(state.policy.config),
        budget: this.budget,
      });
  }

  async effects(): Promise<Effects> {
    const { dryRun = false, uris } = this.options;
    return {
      ...(await effectsOf(this.outcome, dryRun)),
      ...(this.changed && !dryRun && { entry: this.state.counters.lastEntry + 1 }),
      ...(uris && { uris: await this.feed.listUris(this.workspace) }),
    };
  }

  get outcome(): Outcome {
    const { state, cause, firstTerm, stated, earlierParts, feed } = this;
    const settings = settingChanges(this.earlierConfig, this.newConfig ?? state.policy.config);
    return { state, cause, firstTerm, stated, earlierParts, settings, clusterChanges: feed.clusterChanges };
  }

  /** Gives false if there is nothing to commit. */
  async save(): Promise<boolean> {
    if (!this.changed || this.options.dryRun) return false;
    const { counters, transaction } = this.workspace;
    await this.feed.end(this.workspace);
    counters.lastEntry = await appendToLog(transaction, this.outcome, {
      by: this.by,
      comment: this.options.comment || undefined,
      ...this.remarks,
    });
    await saveVersion(this.workspace, this.newConfig);
    return true;
  }

  private async compareWith(earlier: EarlierIndex): Promise<void> {
    const { counters } = this.state;
    const fitting = statementsPerPart(this.budget.room, counters, storedLoad(counters, counters.nextTerm));
    const size = Math.min(fitting, MOST_TERMS_COMPARED);
    for await (const passages of earlier.passages(this.workspace.next().state, size)) {
      this.feed.moves = await compareRebuilt(this.state, passages, this.feed.clusterChanges);
      await this.endPart();
    }
  }
}

/** Runs an operation as one transaction, which is committed only if the operation returns. */
export async function write<T>(
  database: Database,
  cause: Cause,
  options: WriteOptions & { bulk?: boolean },
  operation: (write: Write) => Promise<T>,
): Promise<T> {
  const { signal, bulk, confirm } = options;
  signal?.throwIfAborted();
  const budget = new MemoryBudget(database.memory);
  const begun = await database.store.begin({ bulk, frugal: !budget.affordsThread });
  const transaction = abortable(budget.watching(begun), signal);
  try {
    const writing = new Write(
      new Workspace(transaction, ...(await database.load(transaction))),
      cause,
      options,
      budget,
    );
    const result = await operation(writing);
    if (confirm !== undefined) await assertConfirmed(writing.outcome, confirm);
    if (await writing.save()) await transaction.commit();
    return result;
  } catch (error) {
    return refuseIfTooLarge(error);
  } finally {
    await begun.rollback();
  }
}
