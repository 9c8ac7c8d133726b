/**
 * The sizes at which the registry changes its way of working. Tests make them small, so that a few URIs take the paths
 * that millions do. Nothing else changes them.
 */
export const thresholds = {
  /** A cluster's members are stored, and listed, in pages of this many. */
  membersPerPage: 1000,
  /** How many tuples are packed into one row. */
  tuplesPerBlock: 128,
  /** How many events of the feed are packed into one row. */
  eventsPerRow: 200,
  /** A write that gives this many URIs another preferred URI lists them under its version only. */
  movesInWideWrite: 20_000,
  /** A write with this many new terms numbers them in text order, and needs no rows in `spellings` for them. */
  termsInSortedRun: 10_000,
  /** Fewer terms than this are named sooner than a thread starts. */
  termsForThread: 150_000,
  /** From this size on, a write is announced to the store as a large one. SQLite then runs on a thread of its own. */
  statementsForBulk: 50_000,
  /** Unless the user gives a budget, a write that would take more memory than this works in parts. */
  bytesForPart: 2.5 * 2 ** 30,
  /** A write is never cut into parts of fewer short statements than this, which would save no memory. */
  statementsInLeastPart: 10_000,
  /** Only batches of this many URIs count towards reading the clusters into memory, and are answered from there. */
  urisInLongBatch: 100,
  /** Fewer lookups than this never have the clusters read into memory, however small the registry is. */
  lookupsForReadAhead: 10_000,
  /** Fewer members than this are read ahead sooner than a thread starts. */
  membersForThread: 1_000_000,
};
