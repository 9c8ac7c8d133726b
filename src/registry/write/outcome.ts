import type { SettingChange, StoredEntry } from '../../store/layout/log-table.js';
import type { Difference } from '../../store/layout/tuple-set.js';
import type { ClusterChanges } from '../feed/index.js';
import type { RegistryState } from '../state/registry-state.js';

/** What the feed and the log call a write. */
export type Cause =
  | 'register'
  | 'unregister'
  | 'link'
  | 'unlink'
  | 'prefer'
  | 'retire'
  | 'merge'
  | 'split'
  | 'answer'
  | 'dismiss'
  | 'queue-candidates'
  | 'import'
  | 'drop-source'
  | 'repair'
  | 'config'
  | 'undo'
  | 'token-add'
  | 'token-revoke'
  | 'rebuild'
  | 'upgrade'
  | 'compact';

const BULK_CAUSES = new Set<Cause>([
  'import',
  'drop-source',
  'repair',
  'queue-candidates',
  'rebuild',
  'upgrade',
  'compact',
]);

/** The log keeps only the counts of a bulk write, and it cannot be undone. Of any other it keeps every statement. */
export const isBulk = (cause: Cause): boolean => BULK_CAUSES.has(cause);

export type LoggedStatements = Pick<StoredEntry, 'counts' | 'added' | 'removed' | 'sources'>;

/** What is kept of the parts that a write has done with. */
export interface EarlierParts {
  statements: LoggedStatements;
  /** Of their events, if the write has a token to give or to check. */
  digest: bigint;
}

/** All that a write has done so far. */
export interface Outcome {
  state: RegistryState;
  cause: Cause;
  /** Terms from this one on are the write's own. */
  firstTerm: number;
  /** By its last part, which for a curated write is the only one. */
  stated: Difference;
  earlierParts?: EarlierParts;
  settings: SettingChange[];
  clusterChanges: ClusterChanges;
}
