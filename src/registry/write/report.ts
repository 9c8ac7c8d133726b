import { ReferentError } from '../../common/errors.js';
import { count } from '../../common/words.js';
import { EFFECTS_SHOWN } from '../feed/index.js';
import { describeConflicts } from '../review/conflicts.js';
import type { Effects } from '../types.js';
import { confirmationOf } from './confirmation.js';
import type { Outcome } from './outcome.js';

/** A dry run's effects come with the token that confirms them. */
export async function effectsOf(outcome: Outcome, dryRun: boolean): Promise<Effects> {
  const { state, clusterChanges } = outcome;
  const { merges, splits, preferred, conflicts, conflictCount, created } = clusterChanges;
  const effects = {
    dryRun,
    merges: clusterChanges.largestMerges(),
    splits: splits.largest(EFFECTS_SHOWN),
    preferredChanges: preferred.largest(EFFECTS_SHOWN),
    conflicts: await describeConflicts(
      state,
      conflicts.slice(0, EFFECTS_SHOWN).map(({ note }) => note),
    ),
    totals: {
      merges: merges.total + created.clusters,
      splits: splits.total,
      preferredChanges: preferred.total,
      conflicts: conflictCount,
    },
  };
  return dryRun ? { ...effects, confirm: await confirmationOf(outcome, effects) } : effects;
}

/** Refuses a write whose effects are not those that a dry run gave this token for. */
export async function assertConfirmed(outcome: Outcome, token: string): Promise<void> {
  const effects = await effectsOf(outcome, true);
  if (effects.confirm === token) return;
  const [merge] = effects.merges;
  const now = merge ? ` It would now make a cluster of ${count(merge.size, 'URI')}.` : '';
  const message = `Nothing was written, because the effects are not those of the dry run.${now} Preview it again.`;
  throw new ReferentError('effects-changed', message, { effects });
}
